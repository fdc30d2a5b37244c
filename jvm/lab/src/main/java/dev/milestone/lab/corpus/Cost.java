package dev.milestone.lab.corpus;

import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** What a command took: seconds of CPU and of wall time, and its peak resident memory. */
public record Cost(double cpu, double wall, long peakKilobytes) {
  /** Bash reports milliseconds, where GNU time's hundredths are too coarse for a small file. */
  private static final String TIMED =
      "TIMEFORMAT='%3U %3S %3R'; LC_ALL=C; report=$1; shift;"
          + " { time /usr/bin/time -f %M -o \"$report\" \"$@\" 2>&3; } 3>&2 2>\"$report.time\"";

  /** Runs the command, which must succeed. */
  public static Cost of(Subprocess tools, List<String> command) throws IOException {
    return of(tools, command, line -> {});
  }

  /** The same, passing on each line of its error output. */
  public static Cost of(Subprocess tools, List<String> command, Consumer<String> errors)
      throws IOException {
    try (Scratch scratch = Scratch.create()) {
      Path report = scratch.path().resolve("cost");
      List<String> timed = new ArrayList<>(List.of("bash", "-c", TIMED, "bash", report.toString()));
      timed.addAll(command);
      tools.run(timed).require(command).errors().lines().forEach(errors);
      String[] times = Files.readString(scratch.path().resolve("cost.time")).strip().split(" ", -1);
      return new Cost(
          Double.parseDouble(times[0]) + Double.parseDouble(times[1]),
          Double.parseDouble(times[2]),
          Long.parseLong(Files.readString(report).strip()));
    }
  }

  /** The median of each figure, taken on its own. */
  public static Cost median(List<Cost> costs) {
    return new Cost(
        median(costs, Cost::cpu),
        median(costs, Cost::wall),
        Math.round(median(costs, cost -> (double) cost.peakKilobytes())));
  }

  private static double median(List<Cost> costs, ToDoubleFunction<Cost> part) {
    return new Median().evaluate(costs.stream().mapToDouble(part).toArray());
  }

  /** This command and then another: the times add up, and the higher peak stands. */
  public Cost then(Cost next) {
    return new Cost(cpu + next.cpu, wall + next.wall, Math.max(peakKilobytes, next.peakKilobytes));
  }

  public Cost minus(Cost other) {
    return new Cost(cpu - other.cpu, wall - other.wall, peakKilobytes - other.peakKilobytes);
  }
}
