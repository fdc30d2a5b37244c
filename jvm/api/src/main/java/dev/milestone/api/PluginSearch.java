package dev.milestone.api;

import dev.milestone.core.FileFault;
import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.recording.PlanReader;
import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.Subprocess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The built-in search is a compile with the plugin itself, so the two can never disagree. */
final class PluginSearch {
  private static final String WARNING = "warning: milestone: ";

  /** Effort is counted in evaluations, and the plugin ends a candidate that hangs. */
  private static final Duration NO_LIMIT = Duration.ofDays(365);

  private PluginSearch() {}

  static Candidate run(Engine engine, String text, Options options) {
    engine.requireOpen();
    try (Scratch scratch = Scratch.create()) {
      Path object = scratch.path().resolve("chosen.o");
      Path plans = scratch.path().resolve("plans");
      List<String> command = engine.source().command(object);
      command.add("-fpass-plugin=" + Installation.current().plugin());
      Subprocess.Result compile =
          Subprocess.in(Path.of("."))
              .with(Map.of("MILESTONE_OPTIONS", text + ";record=" + plans))
              .within(NO_LIMIT)
              .run(command);
      if (compile.status() != 0) {
        throw new MilestoneException(
            "the search on " + engine.source().file() + " failed:\n" + compile.errors().strip());
      }
      List<String> warnings =
          compile
              .errors()
              .lines()
              .filter(line -> line.contains(WARNING))
              .map(line -> line.substring(line.indexOf(WARNING) + WARNING.length()))
              .toList();
      Candidate chosen = engine.adopt(recorded(plans), options, warnings);
      if (chosen.objection().isEmpty()
          && !Arrays.equals(chosen.object(), Files.readAllBytes(object))) {
        throw engine.changed();
      }
      return chosen;
    } catch (IOException failure) {
      throw new MilestoneException(
          "the search on %s failed (%s)"
              .formatted(engine.source().file(), FileFault.describe(failure)),
          failure);
    }
  }

  /** A compile that falls back to stock records nothing, and warns. */
  private static Plan recorded(Path folder) {
    File[] files = folder.toFile().listFiles();
    return files == null || files.length == 0
        ? Plan.STOCK
        : PlanReader.read(files[0], null).entries().get(0).plan();
  }
}
