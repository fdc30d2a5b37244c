# Installs the files of `dist` that ci/list-contents gave to `package`. They keep their times, which
# the class-data archives check.
set(contents lib/milestone/contents/${package}.sha256)
if(NOT EXISTS "${dist}/${contents}")
  message(FATAL_ERROR "${dist} is incomplete; run ci/build first")
endif()
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
file(STRINGS "${dist}/${contents}" files ENCODING UTF-8)
list(TRANSFORM files REPLACE "^[0-9a-f]+  " "")
foreach(file IN LISTS files contents)
  get_filename_component(folder "${file}" DIRECTORY)
  file(INSTALL "${dist}/${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/${folder}"
    USE_SOURCE_PERMISSIONS MESSAGE_NEVER)
endforeach()
