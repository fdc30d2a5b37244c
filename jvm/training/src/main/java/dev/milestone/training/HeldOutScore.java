package dev.milestone.training;

import java.util.Locale;

/**
 * What each way of choosing saves on one target's validation projects, by lookup in the labels: one
 * minus the geometric mean of the projects' size ratios, in percent.
 *
 * @param choice "module"; "blind", for one function recipe that stands even if it loses; or how
 *     many rounds of function recipes, as in "3 rounds"
 * @param shuffled the policy with its embeddings shuffled within each module
 * @param fixed the best fixed list on this target's training projects
 * @param oracle the best recipe of the whole book, each time
 * @param worstLead the policy's lead over the fixed list, in points, on the project where it is
 *     least
 */
public record HeldOutScore(
    String target,
    String choice,
    int projects,
    int functions,
    double policy,
    double shuffled,
    double fixed,
    double random,
    double oracle,
    double worstLead) {
  public static final String HEADING =
      String.format(
          "%-12s %-8s %8s %9s %7s %8s %7s %7s %7s %10s",
          "target",
          "choice",
          "projects",
          "functions",
          "policy",
          "shuffled",
          "fixed",
          "random",
          "oracle",
          "worst lead");

  /** A line of the table under {@link #HEADING}. */
  public String line() {
    return String.format(
        Locale.ROOT,
        "%-12s %-8s %8d %9d %6.2f%% %7.2f%% %6.2f%% %6.2f%% %6.2f%% %+10.2f",
        target,
        choice,
        projects,
        functions,
        policy,
        shuffled,
        fixed,
        random,
        oracle,
        worstLead);
  }
}
