package dev.milestone.lab.report;

import dev.milestone.core.goal.Quantity;
import dev.milestone.lab.report.ReportPage.Fact;
import dev.milestone.lab.run.Estimate;
import dev.milestone.lab.system.ShellWords;
import dev.milestone.lab.trials.Result;
import dev.milestone.lab.trials.Rewriting;
import dev.milestone.lab.trials.Rewriting.Gain;
import dev.milestone.lab.trials.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A rewriter's part in a run, in the words that the terminal and the page share.
 *
 * @param headline goes before the plan's
 * @param apply the command that applies the patch; empty without one
 * @param attempts each in a line, and in full
 */
record RewriteView(String headline, List<Fact> gains, String apply, List<Fact> attempts) {
  static Optional<RewriteView> of(Run run) {
    Result result = run.result();
    Rewriting rewriting = result == null ? null : result.rewriting();
    if (result == null || rewriting == null) {
      return Optional.empty();
    }
    List<Fact> attempts = rewriting.attempts().stream().map(RewriteView::attempt).toList();
    Gain rewrite = rewriting.rewrite();
    Gain total = rewriting.total();
    if (rewrite == null || total == null) {
      return Optional.of(new RewriteView("No rewrite won. ", List.of(), "", attempts));
    }
    Gain plan = Gain.of(result.winner(), run.start().stock());
    return Optional.of(
        new RewriteView(
            "A rewrite won, and stock is now the patched source. ",
            List.of(
                new Fact("rewrite", words(rewrite, run) + " of the original's stock"),
                new Fact("plan", words(plan, run) + " of the patched stock"),
                new Fact("total", words(total, run) + " of the original's stock")),
            ("cd " + ShellWords.quotedIfNeeded(run.start().subject().folder()))
                + (" && patch -p1 < " + ShellWords.quotedIfNeeded(rewriting.patch())),
            attempts));
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>(List.of("Rewrites:"));
    attempts.forEach(attempt -> lines.add("  " + attempt.name()));
    if (!apply.isEmpty()) {
      lines.add("The gains apart, with 95% intervals:");
      gains.forEach(gain -> lines.add("  %-7s %s".formatted(gain.name(), gain.value())));
      lines.add("Your sources and programs are unchanged. Passing the check is no proof.");
      lines.add("Review the patch, and apply it before you replay the plan:");
      lines.add("  " + apply);
    }
    return lines;
  }

  private static Fact attempt(Rewriting.Attempt attempt) {
    String outcome = Objects.toString(attempt.rejection(), "kept");
    String line = outcome.lines().findFirst().orElse("").replaceFirst(":$", "");
    return new Fact(attempt.file() + ", attempt " + attempt.number() + ": " + line, outcome);
  }

  private static String words(Gain gain, Run run) {
    List<String> parts = new ArrayList<>();
    add(parts, Quantity.TIME.word(), gain.time());
    add(parts, Quantity.SIZE.word(), Estimate.exact(gain.sizeRatio()));
    add(parts, Words.name(Quantity.ENERGY, run.start()), gain.energy());
    return String.join(", ", parts);
  }

  private static void add(List<String> parts, String name, @Nullable Estimate estimate) {
    if (estimate != null) {
      String interval = Words.interval(estimate);
      parts.add(
          (name + " " + Words.ratio(estimate.ratio()))
              + (interval.isEmpty() ? "" : " (" + interval + ")"));
    }
  }
}
