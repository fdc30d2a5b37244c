package dev.milestone.cli;

import java.io.IOException;
import java.util.List;

/** Runs the shortest commands in one JVM, whose classes ci/archive-classes then archives. */
final class WarmUp {
  private WarmUp() {}

  /** The one argument is a file of IR. */
  public static void main(String[] args) throws IOException, InterruptedException {
    String file = args[0];
    // For GCC's replay, which starts a process for each file of a build.
    Process process = new ProcessBuilder("true").start();
    process.getInputStream().readAllBytes();
    process.waitFor();
    StandardOutput.install();
    for (List<String> words :
        List.of(
            List.of("--version"),
            List.of("--help"),
            List.of("help", "tune"),
            List.of("completion"),
            List.of("graph", file, "-o", file + ".json"),
            List.of("features", file, "-o", file + ".csv"))) {
      if (Main.execute(words.toArray(String[]::new)) != 0) {
        System.exit(ExitStatus.FAILED.code);
      }
    }
  }
}
