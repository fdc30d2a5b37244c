cmake_minimum_required(VERSION 3.21)
project(node C)
find_package(Milestone REQUIRED)

add_library(filter STATIC ../src/filter.c)
milestone_optimize(filter OBJECTIVE speed)

add_executable(node ../src/node.c ../src/summary.c ../src/hosted.c)
target_link_libraries(node PRIVATE filter)
milestone_optimize(node OBJECTIVE size)
