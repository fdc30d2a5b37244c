package dev.milestone.lab.report;

import dev.milestone.core.goal.Quantity;
import dev.milestone.lab.trials.Result;
import dev.milestone.lab.trials.Result.Point;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.trials.TrialStore.Heading;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs in a few lines for a terminal. Each text ends with a newline. */
public final class Summary {
  private Summary() {}

  /** The verdict, its figures, the front if there is one, and the command that replays the plan. */
  public static String text(Run run) {
    Verdict verdict = new Verdict(run);
    List<String> lines = new ArrayList<>(List.of(verdict.headline()));
    verdict.rows().forEach(row -> lines.add(line(row)));
    lines.addAll(verdict.notes());
    RewriteView.of(run).ifPresent(view -> lines.addAll(view.lines()));
    Result result = run.result();
    if (result != null && !result.front().isEmpty()) {
      lines.add("The Pareto front, with ratios to stock:");
      result.front().forEach(point -> lines.add(line(point, new Ratios(run))));
    }
    String replay = Replay.command(run.start().subject(), verdict.point());
    if (!replay.isEmpty()) {
      lines.add("To replay the plan in a clean build:");
      lines.add("  " + replay);
    }
    return String.join("\n", lines) + "\n";
  }

  private static String line(Verdict.Row row) {
    String start = String.format(Locale.ROOT, "  %-7s %s", row.quantity(), row.stock());
    String interval = row.interval().isEmpty() ? "" : " (" + row.interval() + ")";
    String change = row.ours().isEmpty() ? "" : " -> " + row.ours() + ", " + row.ratio() + interval;
    return start + change + "; " + row.basis();
  }

  private static String line(Point point, Ratios ratios) {
    StringBuilder line = new StringBuilder();
    for (Quantity quantity : Quantity.values()) {
      if (Double.isFinite(point.figures().of(quantity))) {
        line.append("  ").append(quantity.word()).append(' ');
        line.append(Words.ratio(ratios.of(point).of(quantity)));
      }
    }
    return line + "  " + point.file() + (point.isStock() ? " (stock)" : "");
  }

  /** A line for each run. */
  public static String list(List<Heading> runs) {
    String row = "%4s  %-20s  %-9s  %6s  %-11s  %s\n";
    StringBuilder text =
        new StringBuilder(
            row.formatted("run", "started", "objective", "trials", "status", "build"));
    for (Heading run : runs) {
      Run.Start start = run.start();
      text.append(
          row.formatted(
              run.number(),
              start.time().truncatedTo(ChronoUnit.SECONDS),
              start.goal().objective(),
              run.trials(),
              Status.of(run.result()).word(),
              start.subject().folder() + ": " + start.subject().build().replace('\n', ' ')));
    }
    return text.toString();
  }
}
