# shellcheck shell=bash disable=SC2034,SC2154 # It shares its variables with the driver.
# The driver's part for GCC, which loads no plugin.

# Becomes GCC under the plan in MILESTONE_OPTIONS.
drive_gcc() {
  local plugin_flags=()
  if [[ ${stands_in-} ]] && ! plan_is_for_gcc; then
    echo "${self##*/}: error: under GCC, MILESTONE_OPTIONS must have a plan= that" \
      "\`milestone tune --compiler gcc\` wrote; name one, or unset the variable" >&2
    exit 1
  fi
  [[ $stop ]] && is_under_ccache && serve_ccache
  wrap_gcc "$plan" ''
  # Not through a ccache that goes by GCC's name: it cannot see what the wrapper adds.
  exec "$compiler" "${plugin_flags[@]}" "${arguments[@]}"
}

# Takes the plan, and a folder for receipts or nothing. One command may have many sources, and each
# has switches of its own, so they are added where GCC's driver starts the compiler.
wrap_gcc() {
  # Under LTO the code is generated at the link, which no plan reaches.
  [[ $lto || $stop == preprocess ]] && return
  # GCC splits the wrapper at commas, which a path may hold.
  export MILESTONE_GCC_PLAN=$1 MILESTONE_GCC_RECEIPTS=$2 MILESTONE_GCC_HOME=$home
  # shellcheck disable=SC2016,SC2054 # It is one word, for the shell that GCC starts.
  plugin_flags=(-wrapper '/bin/bash,-c,. "$MILESTONE_GCC_HOME/lib/milestone/sh/gcc-pass.bash",milestone')
}

# Unlike clang's, GCC's compiler reads these itself, so a candidate's compile needs them too.
print_gcc_variables() {
  local name
  for name in PWD CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH SOURCE_DATE_EPOCH; do
    [[ ${!name-} ]] && printf '%s=%s\0' "$name" "${!name}"
  done
}
