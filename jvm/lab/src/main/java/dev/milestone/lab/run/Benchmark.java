package dev.milestone.lab.run;

import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One of the user's --run commands, and what it did on stock. */
final class Benchmark {
  private static final int TIMES_STOCK = 8;
  private static final Duration GRACE = Duration.ofSeconds(2);
  private static final int QUOTED_CHARACTERS = 100;

  /**
   * One execution.
   *
   * @param printed the seconds that it printed; NaN without --time-from
   */
  record Execution(Shell.Result result, double printed, Optional<Heat> heat) {}

  private final RunSettings settings;
  private final String command;
  private final String stock;
  private Shell.@Nullable Result expected;
  private boolean comparesErrors = true;

  Benchmark(RunSettings settings, String command, Binary stock) {
    this.stock = stock.digest();
    this.settings = settings;
    this.command = command;
  }

  /** Runs the active build. The first to run is stock, and sets what is expected of the rest. */
  Execution run(Binary binary, @Nullable Sampler sampler, Runnable pulse)
      throws IOException, Misbehaviour {
    Pattern pattern = settings.timeFrom();
    Sink output = pattern == null ? new Capture() : new PrintedTime(pattern);
    Sink errors = pattern == null ? new Capture() : new PrintedTime(pattern);
    var samples = new AtomicReference<>(new byte[0]);
    Shell.Result result =
        new Shell(settings.folder())
            .run(
                command,
                sampler == null ? Map.of() : sampler.environment(binary),
                expected == null
                    ? Shell.NO_LIMIT
                    : GRACE.plusNanos(TIMES_STOCK * expected.wallNanos()),
                new Shell.Taps(output, errors, sampler == null ? null : samples::set, pulse));
    if (result.succeeded()) {
      requireUndisturbed(binary);
    } else {
      throw new Misbehaviour(
          binary,
          result.timedOut() ? Misbehaviour.Kind.TIME_OUT : Misbehaviour.Kind.FAILURE,
          this + " " + result.ending() + "\n" + result.transcript());
    }
    double printed =
        output instanceof PrintedTime one && errors instanceof PrintedTime other
            ? printed(binary, result, one, other)
            : Double.NaN;
    if (expected == null) {
      expected = result;
    } else if (settings.check() == null) {
      compare(binary, "output", expected.output(), result.output());
      // Programs report their progress on standard error, and their results beside it.
      if (binary.digest().equals(stock) && !expected.output().text().isBlank()) {
        comparesErrors &= expected.errors().digest().equals(result.errors().digest());
      }
      if (comparesErrors) {
        compare(binary, "standard error", expected.errors(), result.errors());
      }
    }
    return new Execution(
        result,
        printed,
        sampler == null
            ? Optional.empty()
            : Optional.of(
                sampler.heat(binary, Objects.requireNonNull(samples.get()), result.cpuNanos())));
  }

  /** Where the comparison with stock is weaker than the user may think. */
  Optional<String> note() {
    if (settings.check() != null || expected == null) {
      return Optional.empty();
    }
    if (!comparesErrors) {
      return Optional.of(
          "the standard error of %s varies on stock, so only its standard output is compared; give a --check if results go to standard error"
              .formatted(this));
    }
    return (expected.output().text() + expected.errors().text()).isBlank()
        ? Optional.of(
            this
                + " prints no result, so only its exit status is compared; a --check would test more")
        : Optional.empty();
  }

  @Override
  public String toString() {
    return "--run `" + command.replace('\n', ' ') + "`";
  }

  private void requireUndisturbed(Binary binary) throws IOException {
    List<Path> replaced = binary.disturbed();
    if (!replaced.isEmpty()) {
      throw new MilestoneException(
          "%s rebuilds or replaces %s, so it would not time the candidates; build it in --build, and let --run only run it"
              .formatted(this, replaced.get(0)));
    }
  }

  private double printed(Binary binary, Shell.Result result, PrintedTime output, PrintedTime errors)
      throws Misbehaviour {
    double resolution = Math.min(output.resolution(), errors.resolution());
    double seconds = output.seconds() + errors.seconds();
    String option = "--time-from `" + settings.timeFrom() + "`";
    if (Double.isInfinite(resolution)) {
      throw new Misbehaviour(
          binary,
          Misbehaviour.Kind.FAILURE,
          "%s finds no time in the output of %s; its first group must match a number within a line\n%s"
              .formatted(option, this, result.transcript()));
    }
    if (seconds == 0 && expected == null) {
      throw new MilestoneException(
          "%s finds a time of zero in the output of %s; give the program more work, or print more digits"
              .formatted(option, this));
    }
    return Math.max(seconds, resolution / 2);
  }

  private void compare(Binary binary, String stream, Output wanted, Output got)
      throws Misbehaviour {
    if (wanted.digest().equals(got.digest())) {
      return;
    }
    List<String> before = wanted.text().lines().toList();
    List<String> after = got.text().lines().toList();
    int line = 0;
    while (line < Math.min(before.size(), after.size())
        && before.get(line).equals(after.get(line))) {
      line++;
    }
    String example =
        line == Math.max(before.size(), after.size())
            ? ""
            : ": " + quote(after, line) + " where stock printed " + quote(before, line);
    throw new Misbehaviour(
        binary, Misbehaviour.Kind.OUTPUT, "the " + stream + " of " + this + " differs" + example);
  }

  private static String quote(List<String> lines, int index) {
    if (index >= lines.size()) {
      return "nothing";
    }
    String line = lines.get(index).replaceAll("\\p{Cntrl}", " ");
    return '"' + line.substring(0, Math.min(line.length(), QUOTED_CHARACTERS)) + '"';
  }
}
