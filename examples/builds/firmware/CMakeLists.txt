cmake_minimum_required(VERSION 3.21)
project(node C)
find_package(Milestone REQUIRED NO_CMAKE_FIND_ROOT_PATH)

add_executable(node.elf board.c ../src/node.c ../src/filter.c ../src/summary.c)
target_link_options(node.elf PRIVATE -nostdlib -T "${CMAKE_CURRENT_SOURCE_DIR}/board.ld")
milestone_optimize(node.elf OBJECTIVE size)
