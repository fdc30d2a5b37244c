# shellcheck shell=bash
# Runs `milestone doctor`, and answers in its place if Java cannot. Usage: doctor.bash HOME doctor ...
home=$1
shift
# One capture for both streams, since a broken machine may have nowhere to put a file.
capture=$({
  report=$(MILESTONE_DOCTOR=1 "$home/bin/milestone" "$@" 2>&3)
  printf '\1%s\1%s' "$?" "$report"
} 3>&1)
errors=${capture%%$'\1'*} rest=${capture#*$'\1'}
status=${rest%%$'\1'*} report=${rest#*$'\1'}
# A JVM that cannot start says so on standard output.
if [[ $status == [02] || $report =~ ^(ok|warning|problem|\{) ]]; then
  printf %s "$errors" >&2
  [[ -z $report ]] || printf '%s\n' "$report" || exit 1
  exit "$status"
fi

remedy='install Milestone again; in a checkout, run ci/build'
cause=$(grep -v -m 2 -e '^Picked up ' -e '^[[:space:]]' -e '^$' <<<"$errors$report" | paste -sd ' ')
found="the command cannot run: ${cause:-status $status}"
faults=$(cd "$home" && LC_ALL=C sha256sum --check --quiet lib/milestone/contents/milestone.sha256 2>/dev/null |
  sed 's/: FAILED open or read$/ is missing or unreadable/; s/: FAILED$/ is damaged/; 5q' | paste -sd ,)
if [[ $faults ]]; then
  found="${faults//,/, }; $found"
elif [[ ${JAVA_TOOL_OPTIONS-}${_JAVA_OPTIONS-}${JDK_JAVA_OPTIONS-} ]]; then
  remedy="unset JAVA_TOOL_OPTIONS, _JAVA_OPTIONS and JDK_JAVA_OPTIONS; if that does not help, $remedy"
fi

if [[ " $* " == *' --json '* ]]; then
  found=$(LC_ALL=C sed 's/[\\"]/\\&/g; s/[^[:print:]]/?/g' <<<"$found")
  printf '{"version": 1, "works": false, "findings": [\n'
  printf '  {"level": "problem", "subject": "milestone", "found": "%s", "remedy": "%s"}\n]}\n' "$found" "$remedy"
else
  printf 'problem  milestone: %s\n         To do: %s\n' "$found" "$remedy"
fi
exit 1
