# shellcheck shell=bash disable=SC2034 # The driver reads what is set here.
# Reads a command line of clang's for the little that the driver must know.

# Sets:
#   arguments  the command line for clang, with -O3 for -OP
#   inputs     the files to compile or link
#   output     the value of -o
#   level      the last -O
#   stop       set if clang stops before the link; "preprocess" under -E
#   language   the value of the last -x
#   lto        the last -flto, if it stands
#   linker, target, dependencies, strips   set if a flag asks for that
read_arguments() {
  arguments=() inputs=()
  output='' level='' stop='' language='' lto='' linker='' target='' dependencies='' strips=''
  local awaits='' only_inputs='' rewrites=0 depth=0
  read_words "$@"
}

read_words() {
  local word
  for word; do
    if [[ $word == @* && -f ${word:1} && -r ${word:1} ]] && ((depth < 16)); then
      read_response_file "$word"
      continue
    elif [[ $awaits ]]; then
      case $awaits in
      -o | --output) output=$word ;;
      -x) language=$word ;;
      esac
      awaits=
    elif [[ $only_inputs || $word != -?* ]]; then
      inputs+=("$word")
    elif [[ $word == -OP ]]; then
      level=$word word=-O3 rewrites=$((rewrites + 1))
    else
      read_flag "$word"
    fi
    arguments+=("$word")
  done
}

read_flag() {
  case $1 in
  -O | -O[0-9szg]* | -Ofast | --optimize | --optimize=*) level=$1 ;;
  -E) stop=preprocess ;;
  -c | -S | -M | -MM | -fsyntax-only | --compile | --assemble | --precompile) stop=${stop:-compile} ;;
  -flto | -flto=*) lto=$1 ;;
  -fno-lto) lto= ;;
  -fuse-ld=* | --ld-path=*) linker=yes ;;
  --target=* | --config=*) target=yes ;;
  -target | --config) target=yes awaits=$1 ;;
  -MD | -MMD | -Wp,-M*) dependencies=yes ;;
  -s | -Wl,-s | -Wl,--strip-all) strips=yes ;;
  --) only_inputs=yes ;;
  -o | --output | -x | -[BDILTUelmuz] | -M[FJQT] | -mllvm | -X[a-z]* | --param | --sysroot | \
    -include | -include-pch | -imacros | -isystem | -iquote | -idirafter | -isysroot | \
    --serialize-diagnostics | -dumpbase | -dumpbase-ext | -dumpdir | -aux-info) awaits=$1 ;;
  -o*) output=${1:2} ;;
  -x*) language=${1:2} ;;
  esac
}

# The file is passed on as it is, since it may be too long for a command line, unless it holds -OP.
# GCC would hand its compiler a temporary file in turn, so it gets the words.
read_response_file() {
  local start=${#arguments[@]} before=$rewrites depth=$((depth + 1)) words index
  local token=$'([^[:space:]"\'\\]|\\\\.|"(\\\\.|[^"\\])*"|\'(\\\\.|[^\'\\])*\')+'
  mapfile -d '' words < <(LC_ALL=C grep -azoE -- "$token" "${1:1}")
  ((${#words[@]})) && words[0]=${words[0]#$'\xef\xbb\xbf'}
  for index in "${!words[@]}"; do
    [[ ${words[index]} == *[\"\'\\]* ]] && unquote "$index"
  done
  read_words "${words[@]}"
  ((rewrites > before)) || [[ ${gcc-} ]] || arguments=("${arguments[@]:0:start}" "$1")
}

# As clang does it: a backslash escapes anywhere, even between single quotes.
unquote() {
  local rest=${words[$1]} plain='' quote='' mark
  while [[ $rest == *[\"\'\\]* ]]; do
    mark=${rest%%[\"\'\\]*}
    plain+=$mark rest=${rest:${#mark}}
    mark=${rest:0:1} rest=${rest:1}
    if [[ $mark == \\ ]]; then
      plain+=${rest:0:1} rest=${rest:1}
    elif [[ ! $quote ]]; then
      quote=$mark
    elif [[ $mark == "$quote" ]]; then
      quote=
    else
      plain+=$mark
    fi
  done
  words[$1]=$plain$rest
}
