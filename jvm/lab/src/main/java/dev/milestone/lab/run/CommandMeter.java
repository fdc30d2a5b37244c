package dev.milestone.lab.run;

import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The user's own meter: a command whose last line is a cumulative reading in joules. */
final class CommandMeter implements Meter {
  private static final Duration LIMIT = Duration.ofSeconds(30);
  private static final Pattern READING =
      Pattern.compile(
          "(?i)[\\s\\uFEFF]*([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:e[-+]?\\d{1,2})?)\\s*(?:j|joules)?");

  private final Shell shell;
  private final String command;
  private double last = Double.NEGATIVE_INFINITY;

  CommandMeter(Shell shell, String command) {
    this.shell = shell;
    this.command = command;
  }

  @Override
  public EnergySource source() {
    return EnergySource.COMMAND;
  }

  @Override
  public double read() throws IOException {
    Shell.Result result = shell.run(command, Map.of(), LIMIT);
    if (!result.succeeded()) {
      throw fault(result.ending(), "\n" + result.transcript());
    }
    String text = result.output().text().strip();
    Matcher reading = READING.matcher(text.substring(text.lastIndexOf('\n') + 1));
    if (!reading.matches()) {
      throw fault("printed no reading", "\n" + result.transcript());
    }
    double joules = Double.parseDouble(reading.group(1));
    if (joules < last) {
      throw fault("fell from " + last + " to " + joules, "");
    }
    last = joules;
    return joules;
  }

  MilestoneException fault(String cause, String transcript) {
    return new MilestoneException(
        "--energy-command `%s` %s; its last line must be one number, the joules used so far%s"
            .formatted(command, cause, transcript));
  }
}
