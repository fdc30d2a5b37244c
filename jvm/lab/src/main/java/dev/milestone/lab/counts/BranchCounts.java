package dev.milestone.lab.counts;

import dev.milestone.core.plan.CountingActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.lab.counts.CounterFile.Counted;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * What one module counted under {@link CountingActions#countBranches}, over all its runs.
 *
 * @param counts for {@link Plan#withCounts}, of the functions that were entered. Each group of
 *     counters reads as in {@code 1f3a:7,0*2,5}: its shape, then its counts without the last zeros.
 * @param instructions by function, the IR instructions that ran, with those of small callees
 */
public record BranchCounts(
    String source, Map<String, String> counts, Map<String, Long> instructions) {
  /** Names the folder, which must exist, that a counting program keeps its counts in. */
  public static final String VARIABLE = "MILESTONE_COUNTS";

  /** The linker keeps any one copy of a shared function, so its counts belong to every module. */
  private record Group(int tag, String function, long shape) {
    static Group of(CounterFile file, Counted function) {
      return new Group(function.isShared() ? -1 : file.tag(), function.name(), function.shape());
    }
  }

  /** By tag, each module that was in a program that ran. */
  public static Map<Integer, BranchCounts> read(Path folder) throws IOException {
    List<CounterFile> files = CounterFile.readAll(folder, "branches");
    Map<Group, long[]> sums = new HashMap<>();
    Map<Integer, BranchCounts> modules = new TreeMap<>();
    for (CounterFile file : files) {
      BranchCounts module =
          modules.computeIfAbsent(
              file.tag(), tag -> new BranchCounts(file.source(), new TreeMap<>(), new TreeMap<>()));
      for (Counted function : file.functions()) {
        sums.merge(Group.of(file, function), function.counts(), BranchCounts::sum);
        if (function.total(0) > 0) {
          module.instructions.merge(function.name(), function.total(0), Long::sum);
        }
      }
    }
    for (CounterFile file : files) {
      Map<String, String> texts = new HashMap<>();
      for (Counted function : file.functions()) {
        String list = format(sums.getOrDefault(Group.of(file, function), function.counts()));
        if (!list.isEmpty()) {
          String group = Long.toHexString(function.shape()) + ":" + list;
          texts.merge(function.name(), group, (first, second) -> first + " " + second);
        }
      }
      Objects.requireNonNull(modules.get(file.tag())).counts.putAll(texts);
    }
    return modules;
  }

  private static long[] sum(long[] one, long[] other) {
    long[] sum = Arrays.copyOf(one, Math.max(one.length, other.length));
    for (int i = 0; i < other.length; i++) {
      sum[i] += other[i];
    }
    return sum;
  }

  private static String format(long[] counts) {
    StringJoiner list = new StringJoiner(",");
    int zeros = 0;
    for (long count : counts) {
      if (count == 0) {
        zeros++;
        continue;
      }
      if (zeros > 0) {
        list.add(zeros == 1 ? "0" : "0*" + zeros);
      }
      zeros = 0;
      list.add(Long.toString(count));
    }
    return list.toString();
  }
}
