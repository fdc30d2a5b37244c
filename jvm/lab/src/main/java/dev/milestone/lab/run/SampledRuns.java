package dev.milestone.lab.run;

import dev.milestone.lab.system.ShellWords;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs executables that lie anywhere under the sampler, and beside a meter if there is one. */
public final class SampledRuns {
  /** Stands for the executable in a run command. */
  public static final String PROGRAM = "{program}";

  /** Twice the rate of a race, since each function's time is wanted and not only the sum. */
  private static final long PERIOD_NANOS = 97_000;

  private static final double LONGEST_METER_STEP = 1.5;

  /**
   * One run of all the commands.
   *
   * @param output a digest of their standard output
   * @param joules NaN without a meter
   * @param failure how a command ended, if not well
   * @param transcript the end of what the last one printed
   */
  public record Run(
      Heat heat,
      double wallSeconds,
      double joules,
      String output,
      @Nullable String failure,
      String transcript) {}

  /** A program of one file that runs where it lies. */
  private record Executable(Path file) implements Binary {
    @Override
    public String digest() {
      return file.toString();
    }

    @Override
    public long bytes() {
      return file.toFile().length();
    }

    @Override
    public Map<Path, Path> images() {
      return Map.of(file, file);
    }

    @Override
    public void activate() {}

    @Override
    public List<Path> disturbed() {
      return List.of();
    }

    @Override
    public Map<String, String> environment() {
      return Map.of();
    }
  }

  private final RunSettings settings;
  private final Shell shell;
  private final Sampler sampler;
  private @Nullable Meter meter;

  /** Each of the settings' commands names the executable as {@link #PROGRAM}. */
  public SampledRuns(RunSettings settings) {
    this.settings = settings;
    shell = new Shell(settings.folder());
    sampler = new Sampler(settings.folder(), 0, PERIOD_NANOS);
    meter = Instruments.findMeter(settings, new ArrayList<>()).orElse(null);
  }

  public boolean hasMeter() {
    return meter != null;
  }

  /** Runs stock until the meter moves. RAPL's counters are given up if they never do. */
  public EnergySource tryMeter(Path stock, Duration limit) throws IOException {
    if (meter == null) {
      return EnergySource.MODEL;
    }
    double start = meter.read();
    for (double seconds = 0; seconds < LONGEST_METER_STEP; ) {
      seconds += run(stock, limit).wallSeconds();
      if (meter.read() > start) {
        return meter.source();
      }
    }
    if (meter instanceof CommandMeter command) {
      throw command.fault("did not rise while the program ran", "");
    }
    meter = null;
    return EnergySource.MODEL;
  }

  /** The file's name must not have been used for other contents. */
  public Run run(Path executable, Duration limit) throws IOException {
    Binary binary = new Executable(executable.toAbsolutePath());
    return run(executable, sampler.environment(binary), limit, binary);
  }

  /** Without the sampler, so that all its time is elsewhere. */
  public Run runPlain(Path executable, Map<String, String> environment, Duration limit)
      throws IOException {
    return run(executable, environment, limit, null);
  }

  private Run run(
      Path executable, Map<String, String> environment, Duration limit, @Nullable Binary sampled)
      throws IOException {
    String quoted = ShellWords.quoted(executable.toAbsolutePath().toString());
    List<Heat> heats = new ArrayList<>();
    StringBuilder output = new StringBuilder();
    double wall = 0;
    String failure = null;
    String transcript = "";
    double joules = meter == null ? Double.NaN : -meter.read();
    for (String command : settings.runs()) {
      var samples = new ByteArrayOutputStream();
      var taps =
          new Shell.Taps(
              new Capture(),
              new Capture(),
              sampled == null ? null : samples::writeBytes,
              meter == null ? () -> {} : meter::follow);
      Shell.Result result = shell.run(command.replace(PROGRAM, quoted), environment, limit, taps);
      heats.add(
          sampled == null
              ? new Heat(Map.of(), result.cpuNanos() / 1e9)
              : sampler.heat(sampled, samples.toByteArray(), result.cpuNanos()));
      wall += result.wallNanos() / 1e9;
      output.append(result.output().digest());
      transcript = result.transcript();
      if (!result.succeeded()) {
        failure = "`" + command + "` " + result.ending();
        break;
      }
    }
    joules += meter == null ? 0 : meter.read();
    return new Run(Heat.scaledSum(heats, 1), wall, joules, output.toString(), failure, transcript);
  }
}
