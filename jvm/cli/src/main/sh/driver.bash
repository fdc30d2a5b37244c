# shellcheck shell=bash disable=SC2154 # It shares its variables with the scripts that it reads.
# Runs clang with the plugin, at link time too. milestone-cc and milestone-c++ set home and self.

# shellcheck source=jvm/cli/src/main/sh/arguments.bash
source "$home/lib/milestone/sh/arguments.bash"
# shellcheck source=jvm/cli/src/main/sh/cache.bash
source "$home/lib/milestone/sh/cache.bash"

# Takes the compiler's name or path, then its arguments. `through` may hold launchers to run it with.
drive() {
  local plugin=$home/lib/libmilestone.so compiler launcher link_flags=() gcc='' tunes_gcc=''
  choose_compiler "$1"
  shift
  [[ ${1-} == -cc1* ]] && exec "$compiler" "$@"
  read_arguments "$@"
  if [[ ${MILESTONE_TUNE-} ]]; then
    # A build may remember a stand-in from a run with the other compiler.
    [[ $gcc == "$tunes_gcc" ]] || exec "$compiler" "$@"
    # shellcheck source=jvm/cli/src/main/sh/tuning.bash
    source "$home/lib/milestone/sh/tuning.bash"
    follow_orders
    exit
  fi
  if [[ ${stands_in-} && ! ${MILESTONE_OPTIONS-} ]]; then
    # Plain clang, but what ccache stores must not be served later under a plan.
    if [[ $stop ]] && is_under_ccache; then
      serve_ccache
      launcher=
    fi
    exec "${launcher:-$compiler}" "$@"
  fi
  if [[ $gcc ]]; then
    # shellcheck source=jvm/cli/src/main/sh/gcc.bash
    source "$home/lib/milestone/sh/gcc.bash"
    drive_gcc
  fi
  [[ $lto == -flto=thin ]] && plan_wants_full_lto && add_last -flto=full
  [[ $level == -OP ]] && export MILESTONE_OPTIONS="effort=max;${MILESTONE_OPTIONS-}"
  if [[ ! $stop ]]; then
    choose_link_flags
  elif is_under_ccache; then
    serve_ccache
    launcher=
  elif [[ $launcher || ${through[*]-} ]]; then
    instruct_ccache
  fi
  # A build system's tests are many, and some take a plan's warning for a no.
  is_configure_test || local load=("-fpass-plugin=$plugin")
  # Ours come first, where no `--` and no flag that lacks its value can take them for something else.
  exec "${through[@]}" "${launcher:-$compiler}" --start-no-unused-arguments "${load[@]}" \
    "${link_flags[@]}" --end-no-unused-arguments "${arguments[@]}"
}

# Whether Autoconf, CMake or Meson is trying the compiler out.
is_configure_test() {
  [[ /${inputs[0]-} == */conftest.* || $PWD/ == */meson-private/* ||
    $PWD/ == */CMakeFiles/@(CMakeScratch|CMakeTmp|_CMakeLTOTest*|*/CompilerId*)/* ]]
}

# Sets gcc if that is the name, or if milestone-cc is under a run or a plan that is for GCC.
choose_compiler() {
  local name=$1 named_gcc
  if [[ $name == */* ]]; then
    compiler=$name launcher=
    is_ccache "$name" && launcher=$name
    return
  fi
  [[ ${MILESTONE_TUNE-} && -e $MILESTONE_TUNE/gcc ]] && read -r named_gcc <"$MILESTONE_TUNE/gcc" && tunes_gcc=yes
  if [[ $name == ?(*-)g@(cc|++)?(-*) ]]; then
    gcc=yes
  elif [[ ! ${stands_in-} ]] && { [[ $tunes_gcc ]] || plan_is_for_gcc; }; then
    gcc=yes name=$named_gcc
    [[ $1 == *++* ]] && name=${name%gcc*}g++${name##*gcc}
  fi
  find_compiler "$name"
}

# Sets named_gcc. A plan is data, so it can name no other program.
plan_is_for_gcc() {
  [[ ! ${MILESTONE_TUNE-} && ${MILESTONE_OPTIONS-} == *[pP][lL][aA][nN]* ]] || return
  read_options
  local key='"compiler"\s*:\s*"\K(\w[\w.-]*-)?gcc(-[\d.]+)?(?=")'
  [[ -f $plan ]] && IFS= read -r -d '' named_gcc < <(LC_ALL=C grep -azoP -- "$key" "$plan")
}

plan_wants_full_lto() {
  read_options
  [[ -f $plan ]] && LC_ALL=C grep -qazE '"lto"[[:space:]]*:[[:space:]]*"full"' -- "$plan"
}

# Adds flags after the user's, so that they win.
add_last() {
  local end=0 word
  for word in "${arguments[@]}"; do
    [[ $word == -- ]] && break
    end=$((end + 1))
  done
  arguments=("${arguments[@]:0:end}" "$@" "${arguments[@]:end}")
}

# Sets compiler, and launcher if ccache stands before it in PATH under the same name.
find_compiler() {
  local rest=$PATH: file linked=''
  launcher=
  while [[ $rest ]]; do
    file=${rest%%:*} rest=${rest#*:}
    file=${file:-.}/$1
    if [[ ! -f $file || ! -x $file ]]; then
      continue
    elif [[ $file -ef $self || $file == */lib/milestone/stand-ins/* ]]; then
      linked=yes
    elif is_ccache "$file"; then
      launcher=${launcher:-$file}
    else
      compiler=$file
      # ccache would find that link to us, and come back here.
      [[ $linked ]] && launcher=
      return 0
    fi
  done
  echo "${self##*/}: error: $1 is not in PATH; install it, as with \`apt-get install ${1/++-/-}\`" >&2
  exit 127
}

# Only LLVM 19's ld.lld can load the plugin, and does so only if it meets bitcode. Every other
# linker that the user or the target chose is left as it is.
choose_link_flags() {
  local program lld
  [[ $lto ]] || { links_bitcode && lto=yes; }
  [[ $lto || $linker || $target ]] || return 0
  find_linker
  if [[ $lto && ! $linker && ${program##*/} =~ (^|-)ld(\.bfd|\.gold)?$ ]]; then
    link_flags=(-fuse-ld=lld)
    find_linker
  fi
  lld=$("$compiler" -print-prog-name=ld.lld)
  if [[ ${program##*/} == *ld.lld* && $program -ef $lld ]]; then
    link_flags+=(-Xlinker "--load-pass-plugin=$plugin")
  else
    if [[ ${link_flags[*]} && ! -x $lld ]]; then
      echo "${self##*/}: warning: this link is optimised as stock, since only lld can load the" \
        "plugin; install it, as with \`apt-get install lld-19\`" >&2
    fi
    link_flags=()
  fi
}

links_bitcode() {
  local file magic LC_ALL=C
  for file in "${inputs[@]}"; do
    [[ ($file == *.o || $file == *.obj) && -f $file && -r $file ]] || continue
    read -r -d '' -n 4 magic <"$file"
    [[ $magic == $'BC\xc0\xde' ]] && return
  done
  false
}

# Sets program to the last one that clang would run, if any.
find_linker() {
  program=$("$compiler" -### "${link_flags[@]}" "${arguments[@]}" 2>&1 </dev/null |
    sed -n 's/^ "\([^"]*\)".*/\1/p' | tail -n 1)
  [[ $program == */* ]] || program=$(type -P -- "$program")
}
