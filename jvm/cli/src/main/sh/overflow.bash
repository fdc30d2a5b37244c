# shellcheck shell=bash disable=SC2034,SC2154 # It shares its variables with tuning.bash.
# Firmware that overflows a memory region still has a size, which the tuner must know.

# After a failed link, whose errors are in $side.errors: if it overflowed, writes the image that it
# would have made to $side.oversized/.
link_oversized() {
  grep -qE 'will not fit in region|region .* overflowed|overflows end of region' "$side.errors" ||
    return 0
  local folder=$side.oversized
  mkdir -p -- "$folder"
  add_last -o "$folder/${file##*/}" -Wl,--noinhibit-exec,--no-check-sections
  widen_regions
  run_compiler >/dev/null 2>&1
}

# lld writes nothing after an overflow, even under --noinhibit-exec. So it is made to read copies of
# the linker scripts in which the regions at fault are large.
widen_regions() {
  local regions script count=0 scripts=$scratch/$key.scripts
  regions=$(sed -n "s/.*will not fit in region '\([^']*\)': overflowed.*/\1/p" "$side.errors")
  [[ $regions ]] || return 0
  [[ -s $scripts ]] || list_scripts >"$scripts"
  local head="\\b(${regions//$'\n'/|})\\s*(\\([^)]*\\))?\\s*:[^,]*,\\s*(LENGTH|len|l)\\s*="
  while IFS= read -r script; do
    count=$((count + 1))
    # Whatever expression follows becomes the branch that is not taken.
    LC_ALL=C sed -zE "s/$head/& 1 ? 0x4000000 :/g" -- "$script" >"$side.$count.ld"
    add_last -Xlinker "--remap-inputs=$script=$side.$count.ld"
  done <"$scripts"
}

# Prints the text files that lld reads and that give a region's origin, as lld names them.
list_scripts() {
  local line plugin_flags=(-Xlinker --verbose)
  run_compiler 2>&1 | while IFS= read -r line; do
    line=${line#*: }
    [[ -f $line ]] && LC_ALL=C grep -qIE '\b(ORIGIN|org|o)\s*=' -- "$line" && printf '%s\n' "$line"
  done
}
