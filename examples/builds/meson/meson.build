project('node', 'c')

executable('node', '../src/node.c', '../src/filter.c', '../src/summary.c', '../src/hosted.c')
