package dev.milestone.cli;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.rewrite.RewriteSettings;
import dev.milestone.lab.rewrite.RewritingTuner;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.tune.Progress;
import dev.milestone.lab.tune.TuneSettings;
import dev.milestone.lab.tune.Tuner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code milestone tune} that bring in a source rewriter. */
final class RewriterOptions {
  private static final int MOST = 100;

  @Option(
      names = "--rewriter",
      paramLabel = "CMD",
      description =
          "Reads a hot source file and prints a better one. Needs --check. The result is a patch.")
  @Nullable String command;

  @Option(names = "--rewrites", paramLabel = "N", description = "The attempts at each file.")
  int attempts = 3;

  @Option(names = "--rewrite-files", paramLabel = "N", description = "The most files to offer.")
  int files = 3;

  @Option(
      names = "--rewriter-timeout",
      paramLabel = "TIME",
      description = "Ends one call of the rewriter.")
  String timeout = "5m";

  @Option(
      names = "--patch",
      paramLabel = "FILE",
      description = "The patch to write. If the name is taken, it gets a number.")
  Path patch = Path.of("rewrite.patch");

  /** Tunes, after rewriting if that was asked for. */
  Run tune(TuneSettings settings, Progress progress) throws IOException {
    if (command == null) {
      return Tuner.tune(settings, progress);
    }
    String check = settings.run().check();
    if (check == null || check.isBlank()) {
      throw new MilestoneException(
          "--rewriter needs --check, since a rewrite may change what the program does; give a command that tests a build");
    }
    OutputFile.check("--patch", patch, List.of());
    if (OutputFile.isSame(patch, settings.out()) || OutputFile.isSame(patch, settings.database())) {
      throw new MilestoneException(
          patch + " is the plan or the database; give --patch another file");
    }
    return RewritingTuner.tune(
        settings,
        new RewriteSettings(
            command,
            count("--rewrites", attempts),
            count("--rewrite-files", files),
            TuneCommand.duration("--rewriter-timeout", timeout),
            patch.toAbsolutePath().normalize()),
        progress);
  }

  private static int count(String option, int value) {
    if (value < 1 || value > MOST) {
      throw new MilestoneException(
          "bad value '" + value + "' for " + option + "; expected 1 to " + MOST);
    }
    return value;
  }
}
