package dev.milestone.lab.bench;

import dev.milestone.core.MilestoneException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the plugin's remarks say that some searches did, and the CPU seconds that they took.
 *
 * @param compiled how often a function went through the code generator
 * @param reused how often that was spared, since the function had been measured before
 */
record SearchCounts(
    int units,
    long saved,
    long evaluations,
    long decisions,
    long compiled,
    long reused,
    double seconds) {
  static final SearchCounts NONE = new SearchCounts(0, 0, 0, 0, 0, 0, 0);

  private static final Pattern COUNTS =
      Pattern.compile(
          "saved (-?\\d+) .*; evaluations: (\\d+); decisions: (\\d+);"
              + " functions compiled: (\\d+), reused: (\\d+)");

  /** One compile. A file that is compiled as stock, with no search, adds only its time. */
  static SearchCounts of(List<String> remarks, double seconds) {
    String remark =
        remarks.stream().filter(line -> line.contains("; evaluations: ")).findFirst().orElse(null);
    if (remark == null) {
      return new SearchCounts(1, 0, 0, 0, 0, 0, seconds);
    }
    Matcher counts = COUNTS.matcher(remark);
    if (!counts.find()) {
      throw new MilestoneException(
          "the plugin's remark lacks the search's counts; build it again with ci/build:\n"
              + remark);
    }
    return new SearchCounts(
        1,
        Long.parseLong(counts.group(1)),
        Long.parseLong(counts.group(2)),
        Long.parseLong(counts.group(3)),
        Long.parseLong(counts.group(4)),
        Long.parseLong(counts.group(5)),
        seconds);
  }

  SearchCounts plus(SearchCounts other) {
    return new SearchCounts(
        units + other.units,
        saved + other.saved,
        evaluations + other.evaluations,
        decisions + other.decisions,
        compiled + other.compiled,
        reused + other.reused,
        seconds + other.seconds);
  }

  double shareReused() {
    return (double) reused / (double) Math.max(1, compiled + reused);
  }
}
