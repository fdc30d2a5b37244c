package dev.milestone.lab.counts;

import dev.milestone.core.plan.CountingActions;
import dev.milestone.lab.counts.CounterFile.Counted;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the modules that were built with {@link CountingActions#countWork} did, over all their runs.
 *
 * @param modules by tag and then by function, the counts that are not zero
 */
public record WorkCounts(Map<Integer, Map<String, Map<Work, Long>>> modules) {
  /** Reads the folder that {@link BranchCounts#VARIABLE} named. */
  public static WorkCounts read(Path folder) throws IOException {
    Map<Integer, Map<String, Map<Work, Long>>> modules = new TreeMap<>();
    Work[] columns = Work.values();
    for (CounterFile file : CounterFile.readAll(folder, "work")) {
      Map<String, Map<Work, Long>> functions =
          modules.computeIfAbsent(file.tag(), tag -> new TreeMap<>());
      for (Counted function : file.functions()) {
        for (int column = 0; column < columns.length; column++) {
          long total = function.total(column);
          if (total > 0) {
            functions
                .computeIfAbsent(function.name(), name -> new EnumMap<>(Work.class))
                .merge(columns[column], total, Long::sum);
          }
        }
      }
    }
    return new WorkCounts(modules);
  }

  public long total(Work work) {
    return modules.values().stream()
        .flatMap(functions -> functions.values().stream())
        .mapToLong(counts -> counts.getOrDefault(work, 0L))
        .sum();
  }

  public long instructions() {
    return Arrays.stream(Work.values()).filter(Work::isInstruction).mapToLong(this::total).sum();
  }
}
