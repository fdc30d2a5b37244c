package dev.milestone.cli;

import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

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

  static boolean isSame(Path file, Path other) throws IOException {
    return real(file).equals(real(other));
  }

  private static Path real(Path file) throws IOException {
    return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath().normalize();
  }
}
