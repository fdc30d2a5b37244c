package dev.milestone.lab.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.MilestoneException;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs tools to completion, in a folder, with no input and a time limit. */
public record Subprocess(Path folder, Map<String, String> environment, Duration limit) {
  /** How a tool ended, and what it printed. The output has one char for each byte. */
  public record Result(int status, String output, String errors) {
    public Result require(List<String> command) {
      if (status != 0) {
        throw new MilestoneException(
            "`%s` failed with status %d:\n%s"
                .formatted(String.join(" ", command), status, errors.strip()));
      }
      return this;
    }
  }

  public static Subprocess in(Path folder) {
    return new Subprocess(folder, Map.of(), Duration.ofMinutes(20));
  }

  public Subprocess with(Map<String, String> variables) {
    return new Subprocess(folder, variables, limit);
  }

  public Subprocess within(Duration time) {
    return new Subprocess(folder, environment, time);
  }

  /** What the command prints. Any status but 0 is an error that quotes the command's own. */
  public String output(List<String> command) throws IOException {
    return run(command).require(command).output();
  }

  public Result run(List<String> command) throws IOException {
    // Files rather than pipes, so that the time limit holds whatever the tool prints.
    Path output = Files.createTempFile("milestone", ".out");
    Path errors = Files.createTempFile("milestone", ".err");
    try {
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectInput(new File("/dev/null"))
              .redirectOutput(output.toFile())
              .redirectError(errors.toFile());
      builder.environment().putAll(environment);
      int status = await(start(builder), command);
      return new Result(
          status,
          Files.readString(output, ISO_8859_1),
          new String(Files.readAllBytes(errors), UTF_8));
    } finally {
      Files.delete(output);
      Files.delete(errors);
    }
  }

  private static Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException e) {
      throw new MilestoneException(e.getMessage() + "; " + wayOut(builder.command().get(0)), e);
    }
  }

  private static String wayOut(String tool) {
    if (!tool.matches("[\\w.+-]+-19")) {
      return "check that it is installed and in PATH";
    }
    String debian =
        tool.startsWith("clang") ? "clang-19" : tool.matches(".*ld-19") ? "lld-19" : "llvm-19";
    return "install it, as with `apt-get install " + debian + "`";
  }

  private int await(Process process, List<String> command) throws IOException {
    try {
      if (process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
        return process.exitValue();
      }
      throw new MilestoneException(
          "`%s` did not end within %d s".formatted(String.join(" ", command), limit.toSeconds()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while running " + command.get(0));
    } finally {
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    }
  }
}
