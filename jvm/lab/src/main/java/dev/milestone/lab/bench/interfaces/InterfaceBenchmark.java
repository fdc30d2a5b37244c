package dev.milestone.lab.bench.interfaces;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Cost;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs the cases of a table, each in turns with its yardstick.
 *
 * @param only selects the cases in whose name it is found
 * @param runs replaces each case's own number
 */
public record InterfaceBenchmark(CaseTable table, Pattern only, @Nullable Integer runs) {
  public InterfaceBenchmark {
    if (runs != null && runs < 1) {
      throw new MilestoneException("--runs must be 1 or more");
    }
  }

  public List<TimedCase> selection() {
    List<TimedCase> chosen =
        table.cases().stream().filter(row -> only.matcher(row.name()).find()).toList();
    if (chosen.isEmpty()) {
      throw new MilestoneException("no row's name matches '" + only + "'; --list has the names");
    }
    return chosen;
  }

  /** A case that fails, as for want of a tool, does not stop the others. */
  public InterfaceReport run(Consumer<String> progress) throws IOException {
    List<Timing> timings = new ArrayList<>();
    List<String> failures = new ArrayList<>();
    try (Stage stage = new Stage(table)) {
      for (TimedCase row : selection()) {
        progress.accept("timing " + row.name());
        try {
          timings.add(measure(row, stage));
        } catch (MilestoneException failure) {
          failures.add(row.name() + ": " + failure.getMessage());
        }
      }
    }
    return new InterfaceReport(timings, failures);
  }

  private Timing measure(TimedCase row, Stage stage) throws IOException {
    int count = runs == null ? row.runs() : runs;
    List<Cost> costs = new ArrayList<>();
    List<Cost> yardsticks = new ArrayList<>();
    for (int run = 0; run < count; run++) {
      costs.add(stage.time(row));
      if (row.yardstick() != null) {
        yardsticks.add(stage.timeYardstick(row.yardstick()));
      }
    }
    return Timing.of(
        row, count, Cost.median(costs), yardsticks.isEmpty() ? null : Cost.median(yardsticks));
  }
}
