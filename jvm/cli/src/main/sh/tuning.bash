# shellcheck shell=bash disable=SC2034,SC2154 # It shares its variables with the driver.
# The driver under `milestone tune`. MILESTONE_TUNE names a folder of orders, which
# dev.milestone.lab.build.Orders writes and describes.

# shellcheck source=jvm/cli/src/main/sh/overflow.bash
source "$home/lib/milestone/sh/overflow.bash"
# shellcheck source=jvm/cli/src/main/sh/gcc.bash
source "$home/lib/milestone/sh/gcc.bash"

follow_orders() {
  local orders=$MILESTONE_TUNE key status=0 plugin_flags=()
  local mode full_lto options stock_steps stale_time bounds scratch
  local known='' loads_plugin='' stale='' replays='' swaps_linker='' serve=() made=()
  local -A substitutes=()
  # shellcheck source=/dev/null
  source "$orders/settings" 2>/dev/null || {
    echo "${self##*/}: error: the tuning run in $orders has ended; unset MILESTONE_TUNE" >&2
    exit 1
  }
  if is_probe; then
    # When its preprocessor run fails, ccache stores nothing.
    [[ $stop == preprocess && ! ${CCACHE_DISABLE-} ]] && is_under_ccache && exit 1
    [[ $stop ]] || choose_linker
    run_compiler
    return
  fi
  [[ $bounds == / ]] || require_bounds
  choose_key
  [[ $full_lto && $lto == -flto=thin ]] && add_last -flto=full
  if [[ $mode == learn ]]; then
    learn
    return
  fi
  # shellcheck source=/dev/null
  source "$orders/steps/$key" 2>/dev/null || source "$stock_steps/$key" 2>/dev/null
  if [[ $replays && $gcc ]]; then
    wrap_gcc "${options#plan=}" "$orders/records"
  elif [[ $replays ]]; then
    export MILESTONE_OPTIONS="$options;record=$orders/records"
    plugin_flags=("-fpass-plugin=$plugin")
  fi
  if [[ $stop ]]; then compile; else link; fi && : >"$orders/receipts/$key"
}

# The tuner reports it, since a build may pass over a command that fails.
require_bounds() {
  local file
  file=$(realpath -m -- "${output:-a.out}")
  [[ $file == "$bounds"/* ]] && return
  printf %s "$file" >"$orders/stray"
  exit 1
}

# Whether the command is a question or a test of the build system's, and no part of the program.
is_probe() {
  [[ $stop == preprocess || ${#inputs[@]} == 0 || $output == - || $output == /dev/* ||
    " ${inputs[*]} " == *' - '* ]] || is_configure_test
}

# The same for the same step of each build. So it leaves out objects, which may have temporary
# names, and the time of the build in a macro.
choose_key() {
  local time='=.*([0-9]{2}:[0-9]{2}|20[0-9]{2}-[0-9]{2}-[0-9]{2})|(DATE|TIME|STAMP|EPOCH)[^=]*=.*[0-9]{10}'
  local word words=("$PWD" "$compiler")
  for word in "${arguments[@]}"; do
    if [[ $word == "$output" ]]; then
      [[ $stop && ! $dependencies ]] || words+=("$word")
    elif [[ $word == -D* && $word =~ $time ]]; then
      words+=("${word%%=*}")
    elif [[ $stop || ($word != *.o && $word != *.obj) ]]; then
      words+=("$word")
    fi
  done
  key=$(b2sum -l 96 <<<"${words[*]@Q}")
  key=${key%% *}
}

# The linker that milestone-cc takes, without the plugin.
choose_linker() {
  [[ $gcc ]] && return
  choose_link_flags
  loads_plugin=${link_flags[0]:+yes}
  [[ ${link_flags[0]-} == -fuse-ld=lld ]] && swaps_linker=yes
  link_flags=(${swaps_linker:+-fuse-ld=lld})
}

run_compiler() {
  if [[ $gcc ]]; then
    "$compiler" "${plugin_flags[@]}" "${arguments[@]}"
    return
  fi
  "$compiler" --start-no-unused-arguments "${plugin_flags[@]}" "${link_flags[@]}" \
    --end-no-unused-arguments "${arguments[@]}"
}

# Runs the command as stock, and keeps what dev.milestone.lab.build.Step reads.
learn() {
  local call=$orders/calls/$key.$$.$RANDOM rest kept=()
  local names='"(-o|-dependency-file|-stack-usage-file|-split-dwarf-output)" ("(\\.|[^"\\])*")'
  [[ $gcc ]] && names=' (-o|-MF|-MD|-MMD) ("(\\.|[^"\\])*"|[^[:space:]"]+)'
  mkdir "$call" || return
  [[ $stop ]] || choose_linker
  rest=$("$compiler" -### "${link_flags[@]}" "${arguments[@]}" 2>&1 </dev/null)
  printf '%s\n' "$rest" >"$call/tools"
  [[ $gcc ]] && print_gcc_variables >"$call/gcc-variables"
  [[ ${stands_in-} ]] && echo "${self%/*}" >"$call/stand-in"
  # These would add the system's headers to a dependency file that is meant to have none.
  [[ $rest == *'"-dependency-file"'* && $rest != *'"-sys-header-deps"'* ]] ||
    export CC_PRINT_HEADERS=1 CC_PRINT_HEADERS_FILE=$call/headers
  if [[ $stop ]]; then
    run_compiler || status=$?
    while [[ $rest =~ $names ]]; do
      rest=${rest#*"${BASH_REMATCH[0]}"}
      local words=("${BASH_REMATCH[2]}")
      unquote 0
      kept+=("${words[0]}")
    done
    [[ $full_lto && $lto && -f $output ]] && touch -d "$stale_time" -- "$output"
  else
    stale=$full_lto
    link_in_place || status=$?
    [[ $loads_plugin ]] && kept=("${inputs[@]}")
  fi
  keep_copies "${kept[@]}"
  printf '%s\0' "$status" "$PWD" "$compiler" "$stop" "$output" "$language" "$swaps_linker" \
    "$loads_plugin" "${arguments[@]}" >"$call/command"
  return "$status"
}

# Ninja deletes dependency files at once, and a script may delete its objects.
keep_copies() {
  local file files=()
  for file; do
    [[ $file == /* ]] || file=$PWD/$file
    [[ -f $file ]] && files+=("$file")
  done
  ((${#files[@]})) || return 0
  mkdir "$call/files" && cp -L --parents --no-preserve=mode -t "$call/files" -- "${files[@]}" 2>/dev/null
}

compile() {
  local index
  if ((${#serve[@]} == 0)); then
    run_compiler || return
    ((${#made[@]} == 0)) || mark_unless_stock
    return
  fi
  # Triples of a copy, its place, and whether it is stale. The object's place may be left to -o.
  for ((index = 0; index < ${#serve[@]}; index += 3)); do
    place "${serve[index]}" "${serve[index + 1]:-$output}" "${serve[index + 2]}" || return
  done
}

# Pairs of stock's copy and the place of the object.
mark_unless_stock() {
  local index file
  for ((index = 0; index < ${#made[@]}; index += 2)); do
    file=${made[index + 1]:-$output}
    cmp -s -- "${made[index]}" "$file" || touch -c -d "$stale_time" -- "$file" || return
  done
}

# A stale file brings its date along, so that it is at no moment both in place and fresh.
place() {
  cp ${3:+--preserve=timestamps} -- "$1" "$2.milestone~" && mv -f -- "$2.milestone~" "$2"
}

link() {
  local index side=$orders/images/$key
  if [[ $known ]]; then link_flags=(${swaps_linker:+-fuse-ld=lld}); else choose_linker; fi
  [[ $replays && $loads_plugin ]] && plugin_flags+=(-Xlinker "--load-pass-plugin=$plugin")
  if [[ $mode != trial || ! $known ]]; then
    link_in_place
    return
  fi
  if ((${#substitutes[@]})); then
    for index in "${!arguments[@]}"; do
      [[ ${arguments[index]} ]] || continue
      arguments[index]=${substitutes[${arguments[index]}]-${arguments[index]}}
    done
    [[ $gcc ]] || add_last -Qunused-arguments
  fi
  local file=${output:-a.out}
  # The plan knows a link by the name of its output.
  link_to "$side/${file##*/}" || return
  [[ $stale ]] && touch -d "$stale_time" -- "$side/${file##*/}"
  place "$side/${file##*/}" "$file" "$stale" && keep_symbols
}

link_in_place() {
  local file=${output:-a.out} side=$orders/images/$key
  link_to '' || return
  [[ -f $file ]] || return 0
  [[ $stale ]] && touch -d "$stale_time" -- "$file"
  cp -- "$file" "$side/${file##*/}" && keep_symbols
}

# Takes the output, or nothing for the user's.
link_to() {
  local arguments=("${arguments[@]}") status=0
  mkdir -p -- "$side" || return
  [[ $1 ]] && add_last -o "$1"
  run_compiler 2>"$side.errors" || status=$?
  [[ -s $side.errors ]] && cat -- "$side.errors" >&2
  ((status == 0)) || link_oversized
  return "$status"
}

# The sampler needs the symbols that -s drops.
keep_symbols() {
  [[ $strips ]] || return 0
  local word all=("${arguments[@]}") arguments=()
  for word in "${all[@]}"; do
    [[ $word == @(-s|-Wl,-s|-Wl,--strip-all) ]] || arguments+=("$word")
  done
  add_last -o "$side/${file##*/}"
  run_compiler >/dev/null 2>&1 || true
}
