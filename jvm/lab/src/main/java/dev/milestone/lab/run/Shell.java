package dev.milestone.lab.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a user's commands under {@code sh}, in a session of their own and with no input. No process
 * of a command outlives the command, its limit, or this JVM. native/run/launch.c does the work.
 */
public final class Shell {
  /** For a command that may take as long as it likes. */
  public static final Duration NO_LIMIT = Duration.ofDays(365);

  private static final int STOPPED = -1;
  private static final int QUOTED_LINES = 40;
  private static final int QUOTED_CHARACTERS = 8000;

  private final Path folder;

  /**
   * How a command ended.
   *
   * @param status as a shell gives it, so 128 plus the number of a fatal signal; -1 if timed out
   * @param cpuNanos of all its processes
   */
  public record Result(int status, Output output, Output errors, long wallNanos, long cpuNanos) {
    public boolean timedOut() {
      return status == STOPPED;
    }

    public boolean succeeded() {
      return status == 0;
    }

    /** Words that follow the command's name, such as "exited with status 2". */
    public String ending() {
      return switch (status) {
        case STOPPED -> "timed out";
        case 128 + 4 -> "crashed (SIGILL)";
        case 128 + 5 -> "crashed (SIGTRAP)";
        case 128 + 6 -> "crashed (SIGABRT)";
        case 128 + 7 -> "crashed (SIGBUS)";
        case 128 + 8 -> "crashed (SIGFPE)";
        case 128 + 9 -> "was killed (SIGKILL)";
        case 128 + 11 -> "crashed (SIGSEGV)";
        default -> "exited with status " + status;
      };
    }

    /** The command, how it ended and what it printed last. */
    public String account(String command) {
      return "`%s` %s:\n%s".formatted(command, ending(), transcript());
    }

    /** The end of both streams, to quote in a message. */
    public String transcript() {
      String both = (endOf(output) + "\n" + endOf(errors)).strip();
      return both.isEmpty() ? "(it printed nothing)" : both;
    }

    private static String endOf(Output stream) {
      List<String> lines = stream.text().lines().toList();
      String end =
          String.join("\n", lines.subList(Math.max(0, lines.size() - QUOTED_LINES), lines.size()));
      return end.substring(Math.max(0, end.length() - QUOTED_CHARACTERS));
    }
  }

  /**
   * Where a command's streams go.
   *
   * @param samples takes what the sampler found; without it the sampler is not loaded
   * @param pulse called twice a second
   */
  record Taps(Sink output, Sink errors, @Nullable Consumer<byte[]> samples, Runnable pulse) {}

  public Shell(Path folder) {
    this.folder = folder;
  }

  /** Runs a command with this process's environment and the given variables over it. */
  public Result run(String command, Map<String, String> environment, Duration limit)
      throws IOException {
    return run(command, environment, limit, new Taps(new Capture(), new Capture(), null, () -> {}));
  }

  /**
   * The same, handing over every byte of standard output. If the reader throws, the command ends.
   */
  public Result read(
      String command, Map<String, String> environment, Duration limit, Consumer<byte[]> reader)
      throws IOException {
    Sink output =
        new Sink() {
          @Override
          public void accept(byte[] chunk) {
            reader.accept(chunk);
          }

          @Override
          public Output finish() {
            return new Capture().finish();
          }
        };
    return run(command, environment, limit, new Taps(output, new Capture(), null, () -> {}));
  }

  Result run(String command, Map<String, String> environment, Duration limit, Taps taps)
      throws IOException {
    Process launcher = start(command, environment, limit, taps.samples() != null);
    try (var frames = new DataInputStream(launcher.getInputStream())) {
      while (true) {
        int tag = frames.readByte();
        byte[] bytes = frames.readNBytes(frames.readInt());
        switch (tag) {
          case 'o' -> taps.output().accept(bytes);
          case 'e' -> taps.errors().accept(bytes);
          case 's' -> Objects.requireNonNull(taps.samples()).accept(bytes);
          case 'x' -> {
            String[] figures = new String(bytes, UTF_8).split(" ", -1);
            return new Result(
                Integer.parseInt(figures[0]),
                taps.output().finish(),
                taps.errors().finish(),
                Long.parseLong(figures[1]),
                Long.parseLong(figures[2]));
          }
          default -> taps.pulse().run();
        }
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException("interrupted while running `" + command + "`");
        }
      }
    } catch (EOFException e) {
      String cause = new String(launcher.getErrorStream().readAllBytes(), UTF_8).strip();
      throw new IOException("lost the process that ran `" + command + "`. " + cause, e);
    } finally {
      // The end of its input tells the launcher to end what is left.
      launcher.getOutputStream().close();
      launcher.getErrorStream().close();
    }
  }

  private Process start(
      String command, Map<String, String> environment, Duration limit, boolean sampled)
      throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new MilestoneException(
          "cannot run `" + command + "` in " + folder + ": there is no such folder");
    }
    Path tools = Installation.current().home().resolve("lib/milestone").toAbsolutePath();
    long nanos = (limit.compareTo(NO_LIMIT) < 0 ? limit : NO_LIMIT).toNanos();
    var builder =
        new ProcessBuilder(
            tools.resolve("milestone-launch").toString(), Long.toString(nanos), command);
    if (sampled) {
      builder.command().add(tools.resolve("libmilestone-sampler.so").toString());
    }
    builder.directory(folder.toFile()).environment().putAll(environment);
    return builder.start();
  }
}
