bin_PROGRAMS = node
node_SOURCES = src/node.c src/filter.c src/summary.c src/hosted.c src/node.h
