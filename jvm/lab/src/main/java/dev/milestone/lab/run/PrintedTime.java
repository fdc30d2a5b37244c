package dev.milestone.lab.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adds up the times that a stream's lines give, and leaves them out of its {@link Output}. */
final class PrintedTime implements Sink {
  private static final int LONGEST_LINE = 64 << 10;
  private static final String UNIT =
      "\\s*((?:n|u|µ|μ|m|nano|micro|milli)?s(?:ec(?:ond)?s?)?|nanos|micros|millis|min(?:ute)?s?)\\b";
  private static final Pattern FOLLOWING_UNIT = Pattern.compile("(?i)" + UNIT);
  private static final Pattern TIME =
      Pattern.compile(
          "(?i)\\s*\\+?((?:\\d+\\.?\\d*|\\.\\d+)(?:e[-+]?\\d{1,2})?)(?:" + UNIT + ")?\\s*");

  private final Pattern pattern;
  private final Capture rest = new Capture();
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private double seconds;
  private double resolution = Double.POSITIVE_INFINITY;

  PrintedTime(Pattern pattern) {
    this.pattern = pattern;
  }

  @Override
  public void accept(byte[] chunk) {
    int start = 0;
    for (int end = 1; end <= chunk.length; end++) {
      if (chunk[end - 1] == '\n' || line.size() + end - start == LONGEST_LINE) {
        line.write(chunk, start, end - start);
        endLine();
        start = end;
      }
    }
    line.write(chunk, start, chunk.length - start);
  }

  @Override
  public Output finish() {
    endLine();
    return rest.finish();
  }

  double seconds() {
    return seconds;
  }

  /** The seconds that the finest last digit stands for; infinite if no time was printed. */
  double resolution() {
    return resolution;
  }

  private void endLine() {
    String text = line.toString(UTF_8);
    var kept = new StringBuilder();
    int taken = 0;
    for (Matcher match = pattern.matcher(text); match.find(); ) {
      Matcher time = TIME.matcher(String.valueOf(match.group(1)));
      if (!time.matches()) {
        continue;
      }
      kept.append(text, taken, Math.max(taken, match.start()));
      taken = Math.max(taken, match.end());
      String unit = time.group(2);
      Matcher following = FOLLOWING_UNIT.matcher(text).region(match.end(1), text.length());
      if (unit == null && following.lookingAt()) {
        unit = following.group(1);
        taken = Math.max(taken, following.end());
      }
      double scale = unit == null ? 1 : scaleOf(unit.toLowerCase(Locale.ROOT));
      var number = new BigDecimal(time.group(1));
      seconds += number.doubleValue() * scale;
      resolution = Math.min(resolution, number.ulp().doubleValue() * scale);
    }
    // A line without a time keeps its bytes, which need not be text.
    rest.accept(
        taken == 0
            ? line.toByteArray()
            : kept.append(text, taken, text.length()).toString().getBytes(UTF_8));
    line.reset();
  }

  private static double scaleOf(String unit) {
    if (unit.startsWith("min")) {
      return 60;
    }
    return switch (unit.charAt(0)) {
      case 's' -> 1;
      case 'n' -> 1e-9;
      case 'm' -> unit.startsWith("micro") ? 1e-6 : 1e-3;
      default -> 1e-6;
    };
  }
}
