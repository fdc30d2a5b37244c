# shellcheck shell=bash disable=SC2034 # It shares its variables with the driver.
# CMake's compiler and linker launcher under milestone_optimize. It makes milestone-cc of the
# project's own clang, with one target's options.
# Usage: launcher.bash OPTION... --launchers WORD... --compiler COMPILER ARGUMENT...
self=$0
home=${self%/lib/milestone/sh/*}
target_options='' through=()
while (($#)) && [[ $1 != --launchers ]]; do
  target_options+="$1;"
  shift
done
shift
while (($#)) && [[ $1 != --compiler ]]; do
  through+=("$1")
  shift
done
shift
# The last value wins, so the user's do. A stand-in loads the plugin only if this is not empty.
export MILESTONE_OPTIONS="$target_options;${MILESTONE_OPTIONS-}"

# As under CC='ccache clang-19'.
if [[ ${1##*/} == ccache ]]; then
  through+=("$1")
  shift
fi
given=$(type -P -- "$1") || given=$1
shift
# Our own compilers load the plugin, and know of ccache.
for file in "$given" "$(readlink -f -- "$given")"; do
  if [[ ${file##*/} == milestone?(-cc|-c++) || $file == */lib/milestone/stand-ins/* ]]; then
    exec "${through[@]}" "$given" "$@"
  fi
done
# shellcheck source=jvm/cli/src/main/sh/driver.bash
source "$home/lib/milestone/sh/driver.bash"
drive "$given" "$@"
