# Puts lib/milestone/sh/launcher.bash before the compiler of each target that milestone_optimize
# named. The functions below the first read its variables.
function(_milestone_set_up_targets)
  get_property(home GLOBAL PROPERTY MILESTONE_HOME)
  get_property(targets GLOBAL PROPERTY MILESTONE_TARGETS)
  set(launcher /bin/bash "${home}/lib/milestone/sh/launcher.bash")
  foreach(target IN LISTS targets)
    set(call "milestone_optimize(${target})")
    get_property(options TARGET "${target}" PROPERTY MILESTONE_OPTIONS)
    get_property(folder TARGET "${target}" PROPERTY SOURCE_DIR)
    if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
      message(FATAL_ERROR "${call}: ${CMAKE_GENERATOR} has no launchers; use Ninja or Makefiles")
    endif()
    _milestone_find_languages()
    _milestone_check_options()
    _milestone_find_key()
    _milestone_choose_lto()
    foreach(language IN LISTS languages)
      _milestone_launch(COMPILER)
      _milestone_launch(LINKER)
      _milestone_choose_level()
      # Clang ignores the flag. It is there so that a new key is a new command, for Make too.
      target_compile_options("${target}" PRIVATE
        "$<$<COMPILE_LANGUAGE:${language}>:-frandom-seed=${key};${lto}>")
    endforeach()
  endforeach()
endfunction()

# A subfolder may have languages and flags of its own.
macro(_milestone_read variable name)
  get_directory_property(${variable} DIRECTORY "${folder}" DEFINITION ${name})
endmacro()

# Sets languages to those of C and CXX that clang 19 compiles. Another compiler may be about, as
# long as it has no source in the target.
function(_milestone_find_languages)
  get_property(sources TARGET "${target}" PROPERTY SOURCES)
  set(languages "")
  foreach(language C CXX)
    _milestone_read(compiler CMAKE_${language}_COMPILER)
    _milestone_read(id CMAKE_${language}_COMPILER_ID)
    _milestone_read(version CMAKE_${language}_COMPILER_VERSION)
    _milestone_read(extensions CMAKE_${language}_SOURCE_FILE_EXTENSIONS)
    string(REPLACE ";" "|" extensions "${extensions}")
    string(REPLACE + "[+]" extensions "${extensions}")
    if("${id} ${version}" MATCHES "^Clang 19[.]")
      list(APPEND languages ${language})
    elseif(extensions AND "${sources};" MATCHES "[.](${extensions})[;>]")
      string(REPLACE CXX ++ suffix ${language})
      string(REPLACE C "" suffix ${suffix})
      message(FATAL_ERROR "${call}: Milestone needs clang 19, and ${compiler} is ${id} ${version}; "
        "configure a new build folder with -DCMAKE_${language}_COMPILER=clang${suffix}-19")
    endif()
  endforeach()
  if(NOT languages)
    message(FATAL_ERROR "${call}: the target has no C or C++ for clang 19 to compile; leave the call out")
  endif()
  set(languages ${languages} PARENT_SCOPE)
endfunction()

# The plugin has the one parser of options, and knows which builds of clang can load it.
function(_milestone_check_options)
  list(FILTER options EXCLUDE REGEX "^record=")
  list(GET languages 0 language)
  _milestone_read(compiler CMAKE_${language}_COMPILER)
  _milestone_read(words CMAKE_${language}_COMPILER_ARG1)
  separate_arguments(words UNIX_COMMAND "${words}")
  string(MD5 check "${options};${compiler}")
  get_property(passed GLOBAL PROPERTY MILESTONE_CHECKED_${check})
  # `milestone tune` would take the file for a part of the program.
  if(passed OR DEFINED ENV{MILESTONE_TUNE})
    return()
  endif()
  set(scratch "${CMAKE_BINARY_DIR}/CMakeFiles/Milestone")
  file(WRITE "${scratch}/probe.c" "int probe(int value) { return value + 1; }\n")
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env --unset=MILESTONE_OPTIONS ${launcher} ${options} --launchers
      --compiler "${compiler}" ${words} -Oz -x c -c probe.c -o probe.o
    WORKING_DIRECTORY "${scratch}" RESULT_VARIABLE status ERROR_VARIABLE errors)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${call}: a trial compile failed:\n ${errors}")
  endif()
  set_property(GLOBAL PROPERTY MILESTONE_CHECKED_${check} TRUE)
endfunction()

# Sets key to a digest of the options, the files that they name and the plugin. A change in one of
# those files has CMake run again.
function(_milestone_find_key)
  set(inputs "${home}/lib/libmilestone.so" "${home}/lib/milestone/libmilestone-engine.so")
  foreach(module core llvm inference plugin)
    list(APPEND inputs "${home}/lib/milestone/jars/milestone-${module}.jar")
  endforeach()
  # The last value wins, and under record= no key would come up twice.
  set(blanks "record=")
  foreach(option IN LISTS options)
    if(NOT option MATCHES "^(plan|models|inliner|scorer)=(/.*)")
      continue()
    endif()
    set(path "${CMAKE_MATCH_2}")
    if("record=${path}" IN_LIST options)
      # The build writes this plan itself.
      list(APPEND blanks "plan=")
    elseif(IS_DIRECTORY "${path}")
      string(REGEX REPLACE "[][*?]" "[\\0]" path "${path}")
      file(GLOB_RECURSE files CONFIGURE_DEPENDS "${path}/*.json" "${path}/*.onnx")
      list(APPEND inputs ${files})
    else()
      list(APPEND inputs "${path}")
    endif()
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  string(JOIN "\n" text ${options} ${blanks})
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env "MILESTONE_OPTIONS=${text}" "${home}/bin/milestone" cache-key
    OUTPUT_VARIABLE key OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(key ${key} PARENT_SCOPE)
endfunction()

# Sets lto to the flag that replaces the ThinLTO of INTERPROCEDURAL_OPTIMIZATION, which would stay
# stock. A link has one set of options, so a library with others must have its code by then.
function(_milestone_choose_lto)
  set(flag -fno-lto)
  foreach(other IN LISTS targets)
    get_property(type TARGET "${other}" PROPERTY TYPE)
    get_property(theirs TARGET "${other}" PROPERTY MILESTONE_OPTIONS)
    if(NOT type MATCHES "STATIC|OBJECT" AND "${theirs}" STREQUAL "${options}")
      set(flag -flto=full)
    endif()
  endforeach()
  set(ipo INTERPROCEDURAL_OPTIMIZATION)
  set(own "$<TARGET_PROPERTY:${ipo}_$<UPPER_CASE:$<CONFIG>>>")
  set(wanted "$<IF:$<STREQUAL:${own},>,$<BOOL:$<TARGET_PROPERTY:${ipo}>>,$<BOOL:${own}>>")
  set(lto "$<$<AND:${wanted},$<NOT:$<CONFIG:Debug>>>:${flag}>" PARENT_SCOPE)
endfunction()

function(_milestone_launch step)
  get_property(others TARGET "${target}" PROPERTY ${language}_${step}_LAUNCHER)
  if("${others};" MATCHES "(^|[/;])(sccache|buildcache|distcc|icecc);")
    message(WARNING "${call}: the target is built without ${CMAKE_MATCH_2}, which may not carry the "
      "plugin's options along; ccache does")
    set(others "")
  endif()
  set_property(TARGET "${target}" PROPERTY ${language}_${step}_LAUNCHER
    ${launcher} ${options} --launchers ${others} --compiler)
endfunction()

# With no build type CMake gives no -O, and the plugin would do nothing.
function(_milestone_choose_level)
  _milestone_read(flags CMAKE_${language}_FLAGS)
  if(NOT " ${flags}" MATCHES " -O")
    list(FILTER options INCLUDE REGEX "^objective=")
    string(TOLOWER "${options}" objective)
    set(level -O3)
    if(objective MATCHES "=size$")
      set(level -Oz)
    endif()
    target_compile_options("${target}" BEFORE PRIVATE
      "$<$<AND:$<CONFIG:>,$<COMPILE_LANGUAGE:${language}>>:${level}>")
  endif()
endfunction()
