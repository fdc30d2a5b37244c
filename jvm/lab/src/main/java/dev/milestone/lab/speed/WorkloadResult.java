package dev.milestone.lab.speed;

import dev.milestone.lab.corpus.Split;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that has been measured on one workload so far.
 *
 * @param trials what each search was given, as is {@code seed}
 */
public record WorkloadResult(
    String name, Group group, Split split, int trials, long seed, List<Entry> rows) {
  public WorkloadResult {
    Stream.of(name, group, split).forEach(Objects::requireNonNull);
    rows = rows.stream().sorted(Comparator.comparing(Entry::row)).toList();
  }

  /**
   * One row's program.
   *
   * @param failure why it has no figures
   * @param seconds of wall time, to build or to tune it
   * @param course a search's best time after each trial, as the ratio to stock that it saw itself
   * @param nanos for each input, the CPU time of each round; empty until it is timed
   */
  public record Entry(
      SpeedRow row,
      @Nullable String failure,
      long bytes,
      double seconds,
      List<Double> course,
      List<List<Long>> nanos) {
    public Entry {
      Objects.requireNonNull(row);
      course = List.copyOf(course);
      nanos = nanos.stream().map(List::copyOf).toList();
    }

    static Entry failed(SpeedRow row, String failure) {
      return new Entry(row, failure, 0, 0, List.of(), List.of());
    }

    Entry timed(List<List<Long>> times) {
      return new Entry(row, failure, bytes, seconds, course, times);
    }

    boolean works() {
      return failure == null;
    }

    boolean isTimed() {
      return !nanos.isEmpty();
    }
  }

  boolean hasSearch() {
    return rows.stream()
        .anyMatch(entry -> entry.works() && entry.row().kind() == SpeedRow.Kind.TUNER);
  }

  Optional<Entry> entry(SpeedRow row) {
    return rows.stream().filter(entry -> entry.row() == row).findFirst();
  }

  /** The row, if it was timed in the same rounds as stock. */
  Optional<Entry> timed(SpeedRow row) {
    return entry(SpeedRow.O3)
        .filter(Entry::isTimed)
        .flatMap(stock -> entry(row))
        .filter(Entry::isTimed);
  }

  WorkloadResult with(Entry entry) {
    List<Entry> all = new ArrayList<>(without(row -> row == entry.row()).rows());
    all.add(entry);
    return withRows(all);
  }

  WorkloadResult without(Predicate<SpeedRow> dropped) {
    return withRows(rows.stream().filter(entry -> !dropped.test(entry.row())).toList());
  }

  WorkloadResult withRows(List<Entry> entries) {
    return new WorkloadResult(name, group, split, trials, seed, entries);
  }
}
