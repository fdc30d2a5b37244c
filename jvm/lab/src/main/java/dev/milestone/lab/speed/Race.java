package dev.milestone.lab.speed;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.run.Shell;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Runs the rows' finished programs, and holds every run to what stock prints. */
final class Race {
  private static final Duration LIMIT = Duration.ofMinutes(1);

  private final RowBuilder built;
  private final Map<Integer, String> expected = new HashMap<>();

  Race(RowBuilder built) {
    this.built = built;
  }

  /** Throws {@link MilestoneException} unless the row behaves as stock does on every input. */
  void check(SpeedRow row) throws IOException {
    for (int input = 0; input < inputs(); input++) {
      time(row, input);
    }
  }

  /** Times all the working entries anew. Each round runs each once, in a fresh order. */
  List<Entry> run(List<Entry> entries, int rounds) throws IOException {
    Map<SpeedRow, Entry> results = new EnumMap<>(SpeedRow.class);
    entries.forEach(entry -> results.put(entry.row(), entry));
    List<Series> running = new ArrayList<>();
    entries.stream().filter(Entry::works).forEach(entry -> running.add(new Series(entry)));
    Random random = new Random(built.seed());
    for (int input = 0; input < inputs(); input++) {
      running.forEach(series -> series.nanos().add(new ArrayList<>()));
      for (int round = 0; round < rounds; round++) {
        Collections.shuffle(running, random);
        for (Series series : List.copyOf(running)) {
          SpeedRow row = series.entry().row();
          try {
            series.nanos().get(input).add(time(row, input));
          } catch (MilestoneException failure) {
            running.remove(series);
            results.put(row, Entry.failed(row, String.valueOf(failure.getMessage())));
          }
        }
      }
    }
    running.forEach(each -> results.put(each.entry().row(), each.entry().timed(each.nanos())));
    return List.copyOf(results.values());
  }

  private record Series(Entry entry, List<List<Long>> nanos) {
    Series(Entry entry) {
      this(entry, new ArrayList<>());
    }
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

  private Shell.Result launch(SpeedRow row, int input) throws IOException {
    String command = built.project().command(built.program(row).toString(), input);
    Shell.Result result = new Shell(built.folder()).run("exec " + command, Map.of(), LIMIT);
    if (!result.succeeded()) {
      throw new MilestoneException(
          "`%s` %s:\n%s".formatted(command, result.ending(), result.transcript()));
    }
    return result;
  }
}
