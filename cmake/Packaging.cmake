# `cmake --install` and CPack, for the tree that ci/build has made. See docs/install.md.
foreach(package milestone milestone-training)
  install(CODE "set(dist [[${dist}]])
    set(package ${package})
    include([[${CMAKE_CURRENT_LIST_DIR}/InstallPackage.cmake]])" COMPONENT ${package})
endforeach()

# For find_package. The package brings no library to link, so it suits a project for any target.
include(CMakePackageConfigHelpers)
write_basic_package_version_file(MilestoneConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME milestone)
set(CPACK_PACKAGE_VENDOR Milestone)
set(CPACK_PACKAGE_CONTACT Milestone)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "smaller and faster code from clang 19")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# Both tarballs unpack into one folder of this name.
set(CPACK_PACKAGE_FILE_NAME milestone-${PROJECT_VERSION})
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/PerGenerator.cmake")
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_ARCHIVE_MILESTONE_FILE_NAME milestone-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_ARCHIVE_MILESTONE-TRAINING_FILE_NAME milestone-training-${PROJECT_VERSION}-linux-x86_64)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_MILESTONE_PACKAGE_NAME milestone)
set(CPACK_DEBIAN_MILESTONE_PACKAGE_DEPENDS
  "clang-19, libc6 (>= 2.36), libgcc-s1, libllvm19 (>= 1:${LLVM_VERSION}), libstdc++6 (>= 12), zlib1g")
set(CPACK_DEBIAN_MILESTONE_PACKAGE_RECOMMENDS "lld-19, llvm-19")
set(CPACK_DEBIAN_MILESTONE_PACKAGE_SUGGESTS milestone-training)
set(CPACK_DEBIAN_MILESTONE_DESCRIPTION
  "An LLVM plugin that chooses passes for each function, with its Java runtime,
drop-in compilers and the milestone command. LTO needs lld-19, and
`milestone tune` needs llvm-19.")
set(CPACK_DEBIAN_MILESTONE-TRAINING_PACKAGE_NAME milestone-training)
set(CPACK_DEBIAN_MILESTONE-TRAINING_PACKAGE_DEPENDS "milestone (= ${PROJECT_VERSION}), lld-19, llvm-19")
set(CPACK_DEBIAN_MILESTONE-TRAINING_PACKAGE_SUGGESTS npm)
set(CPACK_DEBIAN_MILESTONE-TRAINING_DESCRIPTION
  "PyTorch, the corpus and the labels, for training Milestone's models.")
include(CPack)
