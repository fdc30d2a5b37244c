package dev.milestone.lab.run;

import java.io.IOException;
import java.time.Duration;

/** The user's --check command. The first build that it judges is stock. */
final class Check {
  // Generous, because a check may compile.
  private static final int TIMES_STOCK = 10;
  private static final Duration GRACE = Duration.ofSeconds(5);

  private final RunSettings settings;
  private Duration limit = Shell.NO_LIMIT;

  Check(RunSettings settings) {
    this.settings = settings;
  }

  void require(Binary binary) throws IOException, Misbehaviour {
    String command = settings.check();
    if (command == null) {
      return;
    }
    binary.activate();
    Shell.Result result = new Shell(settings.folder()).run(command, binary.environment(), limit);
    if (!result.succeeded()) {
      throw new Misbehaviour(
          binary,
          result.timedOut() ? Misbehaviour.Kind.TIME_OUT : Misbehaviour.Kind.FAILURE,
          "--check `%s` %s\n%s"
              .formatted(command.replace('\n', ' '), result.ending(), result.transcript()));
    }
    if (limit.equals(Shell.NO_LIMIT)) {
      limit = GRACE.plusNanos(TIMES_STOCK * result.wallNanos());
    }
  }
}
