# shellcheck shell=bash
# GCC's driver runs each of its programs through this, as its -wrapper. A compiler gets the switches
# that dev.milestone.lab.gcc.GccReplay finds for it in the plan.
if [[ $1 == */cc1 || $1 == */cc1plus ]] && [[ $2 != -E ]]; then
  lib=${BASH_SOURCE[0]%/sh/*}
  switches=$(
    unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
    # The class-data archive holds the plan's reader and what starts a process, for this class path.
    stable=/proc/self/fd/200
    { exec 200<"$lib"; } 2>/dev/null || stable=$lib
    # In any other locale the JVM may lose the letters of a path.
    LC_ALL=C.UTF-8 exec "$lib/runtime/bin/java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xmx1g \
      -XX:-UsePerfData -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:ReservedCodeCacheSize=12m \
      "@$lib/archive.options" -XX:CompileThresholdScaling=10 \
      -cp "$stable/jars/milestone-cli.jar" \
      dev.milestone.lab.gcc.GccReplay "$MILESTONE_GCC_PLAN" "${MILESTONE_GCC_RECEIPTS-}" "$@" </dev/null
  ) || exit
  for switch in $switches; do
    set -- "$@" "$switch"
  done
fi
exec "$@"
