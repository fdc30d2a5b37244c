cmake_minimum_required(VERSION 3.20)
file(STRINGS pom.xml version REGEX "<version>" LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(Milestone VERSION ${version} LANGUAGES C CXX)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pom.xml)

# The whole product, to which Maven and ci/build add the rest.
set(dist "${PROJECT_SOURCE_DIR}/build/dist")

find_package(LLVM 19.1 REQUIRED CONFIG)
find_path(JNI_HEADERS jni.h HINTS "$ENV{JAVA_HOME}/include" REQUIRED)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${dist}/lib/milestone")
set(CMAKE_SKIP_RPATH ON)
add_compile_options(-Wall -Wextra -Werror -fno-exceptions)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${JNI_HEADERS} ${JNI_HEADERS}/linux)
include_directories(${PROJECT_SOURCE_DIR})

add_library(milestone-engine MODULE
  native/Annotations.cpp
  native/BranchSites.cpp
  native/ClassifyBytes.cpp
  native/CodegenGate.cpp
  native/Colouring.cpp
  native/CountBranches.cpp
  native/Counters.cpp
  native/CountWork.cpp
  native/Cycles.cpp
  native/EncodingCosts.cpp
  native/Expectation.cpp
  native/features/Analyse.cpp
  native/features/FunctionFeatures.cpp
  native/features/LoopFeatures.cpp
  native/features/Recurrences.cpp
  native/features/SiteFeatures.cpp
  native/features/Traffic.cpp
  native/features/Trends.cpp
  native/Fingerprint.cpp
  native/FingerprintNatives.cpp
  native/Guard.cpp
  native/GuessBranches.cpp
  native/HeadStart.cpp
  native/Host.cpp
  native/InlineSteering.cpp
  native/InstructionBytes.cpp
  native/Jvm.cpp
  native/LlvmInternals.cpp
  native/LoopCopies.cpp
  native/LoopSteering.cpp
  native/MachineFacts.cpp
  native/MachineSlots.cpp
  native/MeasuredCode.cpp
  native/MergeTwins.cpp
  native/Natives.cpp
  native/NominalValues.cpp
  native/MultiplyAdds.cpp
  native/NestSteering.cpp
  native/ParallelClaims.cpp
  native/ObjectFacts.cpp
  native/PlaceBlocks.cpp
  native/Plan.cpp
  native/QuickExit.cpp
  native/ReassignRegisters.cpp
  native/Replay.cpp
  native/RuntimeChecks.cpp
  native/SearchBytes.cpp
  native/Settings.cpp
  native/Sizes.cpp
  native/SplitLoops.cpp
  native/StackProbes.cpp
  native/Throughput.cpp
  native/Trial.cpp
  native/VersionLoops.cpp
  native/UseProfile.cpp
  passplugin/MilestonePass.cpp)
target_link_libraries(milestone-engine PRIVATE LLVM)
target_link_options(milestone-engine PRIVATE -Wl,-z,defs -Wl,--as-needed)
set_source_files_properties(native/LlvmInternals.cpp PROPERTIES COMPILE_OPTIONS -fno-access-control)
# ci/lint reads the sources as one, and the macros of <link.h> clash with LLVM's names.
set_source_files_properties(native/Guard.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Loaded only in a host that has Polly. Its isl types have another layout without NDEBUG.
find_path(POLLY_HEADERS polly/ScopInfo.h HINTS ${LLVM_LIBRARY_DIR}/../include REQUIRED)
add_library(milestone-polly MODULE
  native/polly/Budget.cpp
  native/polly/Fences.cpp
  native/polly/Locality.cpp
  native/polly/Nest.cpp
  native/polly/Overlaps.cpp
  native/polly/Scheduler.cpp
  native/polly/TransformNests.cpp
  native/polly/Tree.cpp)
target_include_directories(milestone-polly SYSTEM PRIVATE ${POLLY_HEADERS} ${POLLY_HEADERS}/polly)
target_compile_definitions(milestone-polly PRIVATE NDEBUG)
target_link_libraries(milestone-polly PRIVATE LLVM)

# A recorded measurement holds only for the engine that took it, which this digest names.
file(GLOB engine_sources CONFIGURE_DEPENDS native/*.cpp native/*.h native/polly/*
  passplugin/*.cpp passplugin/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${engine_sources})
set(engine_digest "")
foreach(source IN LISTS engine_sources)
  file(SHA256 ${source} source_digest)
  string(SHA256 engine_digest "${engine_digest}${source_digest}")
endforeach()
set_source_files_properties(native/Fingerprint.cpp PROPERTIES
  COMPILE_DEFINITIONS MILESTONE_ENGINE_DIGEST="${engine_digest}")

# A loader does not link libLLVM, so that it can tell a wrong host what it needs.
function(add_loader name home java_module java_class)
  add_library(${name} MODULE passplugin/Loader.cpp)
  target_link_options(${name} PRIVATE -Wl,-z,defs -Wl,--as-needed)
  target_compile_definitions(${name} PRIVATE LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING=1
    MILESTONE_VERSION="${PROJECT_VERSION}"
    MILESTONE_HOME="${home}" MILESTONE_MODULE="${java_module}" MILESTONE_CLASS="${java_class}")
endfunction()
add_loader(milestone ".." plugin dev/milestone/plugin/PluginEntry)
add_loader(milestone-lab "../.." lab dev/milestone/lab/compile/LabEntry)
set_target_properties(milestone PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${dist}/lib")

# What `milestone tune` runs a user's commands with.
add_executable(milestone-launch native/run/launch.c)
set_target_properties(milestone-launch PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
add_library(milestone-sampler MODULE native/run/sampler.c)
# Bound at load, so that its signal handler never enters the dynamic linker.
target_link_options(milestone-sampler PRIVATE -Wl,-z,defs -Wl,-z,now)
set_property(TARGET milestone-launch milestone-sampler APPEND PROPERTY COMPILE_DEFINITIONS _GNU_SOURCE)

include(cmake/Packaging.cmake)
