package dev.milestone.lab.learn.labelling;

import dev.milestone.lab.run.RunSettings;
import dev.milestone.lab.run.SampledRuns;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How labels are measured.
 *
 * @param database beside which stock's objects and any failures are kept
 * @param threads workloads at a time; one where a meter is read, since it sees them all
 * @param programRuns how often each build of a real program runs
 * @param programDrift how far a real program's stock may differ from itself, as a share
 * @param hotBytes how much of a program's code each trial compiles again
 * @param limit after which no further batch is begun
 * @param log takes a line for each workload, and warnings
 */
public record LabelSettings(
    Path database,
    int threads,
    int programRuns,
    double programDrift,
    long hotBytes,
    @Nullable String energyCommand,
    Duration limit,
    Consumer<String> log) {
  Path objects() {
    return database.resolveSibling(database.getFileName() + ".objects");
  }

  public Path failures() {
    return database.resolveSibling(database.getFileName() + ".failures");
  }

  SampledRuns runs(Path folder, List<String> commands) {
    return new SampledRuns(
        new RunSettings(
            folder, commands, null, null, energyCommand, RunSettings.systemPowercap(), true, 0));
  }
}
