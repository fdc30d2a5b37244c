package dev.milestone.lab.speed;

import dev.milestone.lab.corpus.Cost;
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
   * What building a row gave besides its program.
   *
   * @param objectBytes text plus data of the program's own objects
   * @param cost of the compiles and the link, where those were a user's plain commands
   * @param warnings how many files the plugin warned of a budget that it does not expect to meet
   */
  public record Making(long objectBytes, @Nullable Cost cost, int warnings) {}

  /**
   * One row's program.
   *
   * @param failure why it has no figures
   * @param seconds of wall time, to build or to tune it
   * @param course a search's best time after each trial, as the ratio to stock that it saw itself
   * @param nanos for each input, the CPU time of each round; empty until it is timed
   * @param making absent from the results of earlier releases
   * @param workJoules the modelled energy of a run on the first input, without that of its time
   * @param meteredJoules the mean of the rounds on the first input, if there was a meter
   */
  public record Entry(
      SpeedRow row,
      @Nullable String failure,
      long bytes,
      double seconds,
      List<Double> course,
      List<List<Long>> nanos,
      @Nullable Making making,
      @Nullable Double workJoules,
      @Nullable Double meteredJoules) {
    public Entry {
      Objects.requireNonNull(row);
      course = List.copyOf(course);
      nanos = nanos.stream().map(List::copyOf).toList();
    }

    static Entry built(
        SpeedRow row, long bytes, double seconds, List<Double> course, @Nullable Making making) {
      return new Entry(row, null, bytes, seconds, course, List.of(), making, null, null);
    }

    static Entry failed(SpeedRow row, String failure) {
      return new Entry(row, failure, 0, 0, List.of(), List.of(), null, null, null);
    }

    Entry timed(List<List<Long>> times, @Nullable Double joules) {
      return new Entry(row, failure, bytes, seconds, course, times, making, workJoules, joules);
    }

    Entry counted(double joules) {
      return new Entry(row, failure, bytes, seconds, course, nanos, making, joules, meteredJoules);
    }

    Entry made(Making how) {
      return new Entry(row, failure, bytes, seconds, course, nanos, how, workJoules, meteredJoules);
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

  /** Whether a row asks for energy, and no meter has measured it. */
  boolean needsCounts() {
    return rows.stream().anyMatch(entry -> entry.row().needsEnergy()) && !isMetered();
  }

  boolean isMetered() {
    return entry(SpeedRow.O3).filter(stock -> stock.meteredJoules() != null).isPresent();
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
