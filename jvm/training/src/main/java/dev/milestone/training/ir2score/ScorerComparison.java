package dev.milestone.training.ir2score;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * How the scorers did on the validation functions; empty if none of those was timed.
 *
 * @param standings the best first
 */
public record ScorerComparison(List<Standing> standings, List<ScorerScore> scores) {
  /** See {@link Contestant}. */
  public record Standing(String scorer, double caution, double merit) {}

  public static final ScorerComparison NONE = new ScorerComparison(List.of(), List.of());

  /** A tie goes to the earlier contestant. */
  static ScorerComparison of(List<Contestant> contestants) {
    return new ScorerComparison(
        contestants.stream()
            .sorted(Comparator.comparingDouble(Contestant::merit).reversed())
            .map(one -> new Standing(one.name(), one.caution(), one.merit()))
            .toList(),
        contestants.stream()
            .flatMap(one -> one.scores().stream())
            .sorted(Comparator.comparing(ScorerScore::kind))
            .toList());
  }

  /** The comparison for people. */
  public List<String> lines() {
    if (standings.isEmpty()) {
      return List.of("The scorers were not compared.");
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        "The scorers on the validation functions, with the measured speed-up of their picks:");
    lines.add(ScorerScore.HEADING);
    scores.forEach(score -> lines.add(score.line()));
    for (Standing standing : standings) {
      lines.add(
          String.format(
              Locale.ROOT,
              "%-9s has merit %.4f at a caution of %.2f",
              standing.scorer,
              standing.merit,
              standing.caution));
    }
    return lines;
  }
}
