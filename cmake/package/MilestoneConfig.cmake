# find_package(Milestone) gives milestone_optimize() and the target Milestone::Annotations.
# docs/builds.md describes both.
if(CMAKE_VERSION VERSION_LESS 3.21)
  set(Milestone_FOUND FALSE)
  set(Milestone_NOT_FOUND_MESSAGE "Milestone needs CMake 3.21 or later, for linker launchers")
  return()
endif()
cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/MilestoneOptimize.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/MilestoneTargets.cmake")

# The real path, since /lib is a link to /usr/lib.
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" Milestone_HOME)
get_filename_component(Milestone_HOME "${Milestone_HOME}/../../.." ABSOLUTE)
set_property(GLOBAL PROPERTY MILESTONE_HOME "${Milestone_HOME}")

if(NOT TARGET Milestone::Annotations)
  # A copy, since the header may lie in /usr/include, which a cross compile must not search.
  configure_file("${Milestone_HOME}/include/milestone.h"
    "${CMAKE_BINARY_DIR}/CMakeFiles/Milestone/include/milestone.h" COPYONLY)
  add_library(Milestone::Annotations INTERFACE IMPORTED GLOBAL)
  target_include_directories(Milestone::Annotations INTERFACE
    "${CMAKE_BINARY_DIR}/CMakeFiles/Milestone/include")
endif()
