# shellcheck shell=bash
# GCC's driver runs each of its programs through this, as its -wrapper. A compiler gets the switches
# that dev.milestone.lab.gcc.GccReplay finds for it in the plan.
if [[ $1 == */cc1 || $1 == */cc1plus ]] && [[ $2 != -E ]]; then
  lib=${BASH_SOURCE[0]%/sh/*}
  switches=$(
    unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
    # In any other locale the JVM may lose the letters of a path.
    LC_ALL=C.UTF-8 exec "$lib/jdk/bin/java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
      -XX:-UsePerfData -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:ReservedCodeCacheSize=12m \
      -XX:CompressedClassSpaceSize=16m -cp "$lib/jars/milestone-lab.jar" \
      dev.milestone.lab.gcc.GccReplay "$MILESTONE_GCC_PLAN" "${MILESTONE_GCC_RECEIPTS-}" "$@" </dev/null
  ) || exit
  for switch in $switches; do
    set -- "$@" "$switch"
  done
fi
exec "$@"
