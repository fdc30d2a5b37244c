# shellcheck shell=bash disable=SC2034,SC2154 # It shares its variables with the script that reads it.
# What ccache does not hash: MILESTONE_OPTIONS, the files that those name, and the plugin itself.

# Sets plan, record, models, scorer and inliner, as dev.milestone.core.options.Options reads them.
read_options() {
  plan='' record='' scorer='' inliner='' models=$home/lib/milestone/models
  local options=${MILESTONE_OPTIONS-} pairs pair name value
  mapfile -d ';' -t pairs < <(printf %s "${options//$'\n'/;}")
  for pair in "${pairs[@]}"; do
    name=${pair%%=*} value=${pair#*=}
    name=${name//[[:space:]]/}
    value=${value#"${value%%[![:space:]]*}"}
    value=${value%"${value##*[![:space:]]}"}
    case ${name,,} in
    plan) plan=$value ;;
    record) record=$value ;;
    models) models=$value ;;
    scorer) scorer=$value ;;
    inliner) inliner=$value ;;
    esac
  done
}

# Prints the digest. Arguments are further words to cover. If source_name is set, only the files of
# a plan folder that can match it are read.
cache_key() {
  local lib=$home/lib/milestone forecast=$models/forecast digest
  digest=$(
    exec 2>&1
    export LC_ALL=C
    {
      printf '%s\0' "${MILESTONE_OPTIONS-}" "$@"
      stat -Lc '%s %.9Y' -- "$home/lib/libmilestone.so" "$lib"/{libmilestone-engine.so,native/*} \
        "$lib"/jars/milestone-{core,llvm,inference,plugin}.jar ${compiler:+"$compiler"}
      # A folder that was trained for size alone leaves the forecasts to the shipped models.
      [[ -d $forecast ]] || forecast=$lib/models/forecast
      cat -- "$models"/{book.json,*.onnx} "$forecast"/{manifest.json,*.onnx}
      [[ -f $scorer ]] && b2sum -- "$scorer"
      [[ -f $inliner ]] && b2sum -- "$inliner"
      if [[ -d $plan ]]; then
        printf '%s\0' "$plan/${source_name-}"*.json | xargs -0 b2sum --
      elif [[ $plan ]]; then
        cat -- "$plan"
      fi
    } 2>&1 | b2sum -l 128
  )
  echo "milestone-${digest%% *}"
}

is_ccache() {
  local file
  file=$(readlink -f "$1")
  [[ ${file##*/} == ccache* ]]
}

# Whether ccache started this process, perhaps through other scripts, and waits to store what it
# writes. It sets CCACHE_DISABLE for its children, which spares other compiles the search.
is_under_ccache() {
  local process=$PPID status left
  if [[ ! ${CCACHE_DISABLE-} ]]; then
    hash ccache 2>/dev/null && [[ /proc/$process/exe -ef ${BASH_CMDS[ccache]} ]]
    return
  fi
  for ((left = 4; left > 0 && process > 0; left--)); do
    is_ccache "/proc/$process/exe" && return
    read -r status 2>/dev/null <"/proc/$process/stat" || break
    status=${status##*) ? }
    process=${status%% *}
  done
  false
}

# The key for this compile. Which entry of a plan it gets depends on its folder and its flags too.
compile_key() {
  local source_name='' name=${inputs[0]##*/} word where=()
  if ((${#inputs[@]} == 1)) && [[ $name =~ ^[A-Za-z0-9_][A-Za-z0-9_.+-]{0,90}\.(c|cc|cpp|cxx)$ ]]; then
    source_name=$name-
  fi
  if [[ $plan ]]; then
    where=("$PWD")
    for word in "${arguments[@]}"; do
      [[ $word == "$output" ]] || where+=("$word")
    done
  fi
  cache_key "${where[@]}"
}

# For `ccache milestone-cc`. In direct mode ccache would serve an object without running us at all,
# so it must never get there. It runs the preprocessor first, and hashes the output: a last line
# that names a missing header both turns direct mode off and carries the key. Returns only if this
# is a compile that may go ahead and be stored.
serve_ccache() {
  read_options
  if [[ $stop == preprocess ]]; then
    # When a step of its own fails, ccache runs the user's command and stores nothing.
    [[ $record ]] && exit 1
    "$compiler" "${arguments[@]}" || exit
    local marker
    marker=$'\n'"# 1 \"/dev/null/$(compile_key)\""
    if [[ ${output:--} == - ]]; then echo "$marker"; else echo "$marker" >>"$output"; fi
    exit
  fi
  if [[ -n $output ]] && skips_preprocessor; then
    # It does the same for an empty object.
    [[ -f $output ]] && rm -f -- "$output"
    : >"$output"
    exit
  fi
}

skips_preprocessor() {
  [[ ${inputs[*]} == *.i || ${inputs[*]} == *.ii || $language == *cpp-output ]] && return
  [[ $dependencies && $(ccache --get-config depend_mode 2>/dev/null) == true ]]
}

# For a ccache that goes by the compiler's name. It comes after us, so we can tell it the key.
instruct_ccache() {
  read_options
  if [[ $record ]]; then
    export CCACHE_DISABLE=1
  else
    CCACHE_NAMESPACE+=$(compile_key)
    export CCACHE_NAMESPACE
  fi
}
