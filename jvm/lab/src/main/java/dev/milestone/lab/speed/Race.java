package dev.milestone.lab.speed;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.recording.Digest;
import dev.milestone.lab.run.Meter;
import dev.milestone.lab.run.Shell;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Runs the rows' finished programs, and holds every run to what stock prints. */
final class Race {
  private static final Duration LIMIT = Duration.ofMinutes(1);

  private final RowBuilder built;
  private final @Nullable Meter meter;
  private final Map<Integer, String> expected = new HashMap<>();

  /** The rows that have one program, and its runs. */
  private static final class Series {
    private final List<Entry> entries = new ArrayList<>();
    private final List<List<Long>> nanos = new ArrayList<>();
    private double joules;
    private @Nullable String failure;

    boolean runs(int input) {
      return failure == null
          && (input == 0 || entries.stream().anyMatch(entry -> entry.row().isForSpeed()));
    }
  }

  Race(RowBuilder built, @Nullable Meter meter) {
    this.built = built;
    this.meter = meter;
  }

  /** The entry, or a failed one unless its program behaves as stock does on every input. */
  Entry check(Entry entry) throws IOException {
    try {
      for (int input = 0; entry.works() && input < inputs(); input++) {
        time(entry.row(), input);
      }
      return entry;
    } catch (MilestoneException failure) {
      return Entry.failed(entry.row(), String.valueOf(failure.getMessage()));
    }
  }

  /**
   * Times all the working entries anew. Each round runs each program once, in a fresh order. Rows
   * with the same program share its times, save the control.
   */
  List<Entry> run(List<Entry> entries, int rounds) throws IOException {
    List<Entry> results = new ArrayList<>();
    Map<String, Series> byProgram = new LinkedHashMap<>();
    for (Entry entry : entries) {
      if (entry.works()) {
        byProgram.computeIfAbsent(identity(entry.row()), key -> new Series()).entries.add(entry);
      } else {
        results.add(entry);
      }
    }
    List<Series> all = new ArrayList<>(byProgram.values());
    Random random = new Random(built.seed());
    for (int input = 0; input < inputs(); input++) {
      for (int round = 0; round < rounds; round++) {
        Collections.shuffle(all, random);
        for (Series series : all) {
          if (series.runs(input)) {
            lap(series, input);
          }
        }
      }
    }
    boolean isMetered = all.stream().allMatch(each -> each.failure != null || each.joules > 0);
    for (Series series : all) {
      for (Entry entry : series.entries) {
        results.add(
            series.failure != null
                ? Entry.failed(entry.row(), series.failure)
                : entry.timed(
                    entry.row().isForSpeed() ? series.nanos : series.nanos.subList(0, 1),
                    isMetered ? series.joules / rounds : null));
      }
    }
    return results;
  }

  private String identity(SpeedRow row) throws IOException {
    return row == SpeedRow.CONTROL ? "" : Digest.of(Files.readAllBytes(built.program(row)));
  }

  private void lap(Series series, int input) throws IOException {
    if (series.nanos.size() == input) {
      series.nanos.add(new ArrayList<>());
    }
    double before = reading(input);
    try {
      series.nanos.get(input).add(time(series.entries.get(0).row(), input));
    } catch (MilestoneException failure) {
      series.failure = String.valueOf(failure.getMessage());
    }
    series.joules += reading(input) - before;
  }

  private double reading(int input) throws IOException {
    return meter == null || input > 0 ? 0 : meter.read();
  }

  private int inputs() {
    return built.project().inputs().size();
  }

  private long time(SpeedRow row, int input) throws IOException {
    if (!expected.containsKey(input)) {
      expected.put(input, launch(SpeedRow.O3, input).output().digest());
    }
    Shell.Result result = launch(row, input);
    if (!result.output().digest().equals(expected.get(input))) {
      throw new MilestoneException("its output differs from stock's");
    }
    return result.cpuNanos();
  }

  /** Each run is the first of a new copy, so that no row keeps a lucky place in memory. */
  private Shell.Result launch(SpeedRow row, int input) throws IOException {
    Path copy = built.folder().resolve(MakeProject.PROGRAM);
    Files.copy(built.program(row), copy, StandardCopyOption.REPLACE_EXISTING);
    String command = built.project().command(RowBuilder.RUN, input);
    Shell.Result result = new Shell(built.folder()).run("exec " + command, Map.of(), LIMIT);
    if (!result.succeeded()) {
      throw new MilestoneException(
          result.account(built.project().command(built.program(row).toString(), input)));
    }
    return result;
  }
}
