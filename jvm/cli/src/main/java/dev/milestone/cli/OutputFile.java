package dev.milestone.cli;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.recording.PlanReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks a file that a command will write, before the work that may take hours. */
final class OutputFile {
  private OutputFile() {}

  /** The file must be writable, and none of the others. */
  static void check(String option, Path file, List<Path> others) throws IOException {
    Path existing = Files.exists(file) ? file : file.toAbsolutePath().resolveSibling(".");
    if (Files.isDirectory(file) || !Files.isWritable(existing)) {
      throw new MilestoneException(
          "cannot write " + file + "; give " + option + " a file in a folder that exists");
    }
    for (Path other : others) {
      if (isSame(file, other)) {
        throw new MilestoneException(file + " is the report; give " + option + " another file");
      }
    }
  }

  /** An archive of labels must not replace the database that it is made from. */
  static void checkExport(@Nullable Path file, Path database) throws IOException {
    if (file != null) {
      check("--export", file, List.of());
      if (isSame(file, database)) {
        throw new MilestoneException(file + " is the database; give --export another file");
      }
    }
  }

  /** A plan must have a path that {@code plan=} can name, and may replace only another plan. */
  static void checkPlan(Path file) throws IOException {
    if (file.toAbsolutePath().toString().contains(";")) {
      throw new MilestoneException(
          "MILESTONE_OPTIONS cannot name "
              + file.toAbsolutePath()
              + ", since ';' ends an option; give --out a path without one");
    }
    if (Files.isRegularFile(file) && Files.size(file) > 0) {
      try {
        PlanReader.read(file.toFile(), null);
      } catch (MilestoneException other) {
        throw new MilestoneException(
            file
                + " exists and is not a plan that this version reads; move it, or give --out another file",
            other);
      }
    }
  }

  static boolean isSame(Path file, Path other) throws IOException {
    return real(file).equals(real(other));
  }

  private static Path real(Path file) throws IOException {
    return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath().normalize();
  }
}
