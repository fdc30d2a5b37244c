package dev.milestone.lab.run;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Commands that a build only has to pass. The first build that passes one sets its time limit. */
public final class Check {
  // Generous, because a check may compile.
  private static final int TIMES_STOCK = 10;
  private static final Duration GRACE = Duration.ofSeconds(5);

  private final Shell shell;
  private final List<String> commands;
  private final Duration firstLimit;
  private final Map<String, Duration> limits = new HashMap<>();

  private record Failure(String command, Shell.Result result) {}

  /** The user's --check alone, if there is one. */
  Check(RunSettings settings) {
    this(settings, List.of(), Shell.NO_LIMIT);
  }

  private Check(RunSettings settings, List<String> runs, Duration firstLimit) {
    shell = new Shell(settings.folder());
    commands = Stream.concat(runs.stream(), Stream.ofNullable(settings.check())).toList();
    this.firstLimit = firstLimit;
  }

  /** Every --run and then --check, for builds that are not timed. */
  public static Check ofEveryCommand(RunSettings settings) {
    return new Check(settings, settings.runs(), Duration.ofMinutes(30));
  }

  /** Why the build must not be used. */
  public Optional<String> reject(Binary binary) throws IOException {
    return firstFailure(binary)
        .map(failure -> "a command failed: " + failure.result().account(failure.command()));
  }

  void require(Binary binary) throws IOException, Misbehaviour {
    Optional<Failure> failure = firstFailure(binary);
    if (failure.isPresent()) {
      Shell.Result result = failure.get().result();
      throw new Misbehaviour(
          binary,
          result.timedOut() ? Misbehaviour.Kind.TIME_OUT : Misbehaviour.Kind.FAILURE,
          "--check `%s` %s\n%s"
              .formatted(
                  failure.get().command().replace('\n', ' '),
                  result.ending(),
                  result.transcript()));
    }
  }

  private Optional<Failure> firstFailure(Binary binary) throws IOException {
    for (String command : commands) {
      binary.activate();
      Shell.Result result =
          shell.run(command, binary.environment(), limits.getOrDefault(command, firstLimit));
      if (!result.succeeded()) {
        return Optional.of(new Failure(command, result));
      }
      limits.putIfAbsent(command, GRACE.plusNanos(TIMES_STOCK * result.wallNanos()));
    }
    return Optional.empty();
  }
}
