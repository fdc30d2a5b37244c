package dev.milestone.lab.bench;

import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/**
 * The policy's size ratio minus a twin's: below zero, the policy gives smaller code.
 *
 * @param projectsWon the projects whose summed size is smaller under the policy
 */
public record Lead(Row twin, Interval perObject, Interval summed, long projectsWon, int projects) {
  private static final int RESAMPLES = 10_000;

  /** An estimate and its 95% percentile interval. */
  public record Interval(double difference, double low, double high) {}

  static Lead of(Row twin, List<Pairing> policy, List<Pairing> other, long seed) {
    return new Lead(
        twin,
        bootstrap(policy, other, Pairing::perObject, seed),
        bootstrap(policy, other, Pairing::summed, seed),
        IntStream.range(0, policy.size())
            .filter(i -> policy.get(i).summed() < other.get(i).summed())
            .count(),
        policy.size());
  }

  /**
   * Draws projects, and then objects within each, because a project's objects resemble each other.
   * Both sides get the same draw.
   */
  private static Interval bootstrap(
      List<Pairing> policy, List<Pairing> other, ToDoubleFunction<Pairing> ratio, long seed) {
    Random random = new Random(seed);
    int projects = policy.size();
    double[] differences = new double[RESAMPLES];
    double[] ours = new double[projects];
    double[] theirs = new double[projects];
    for (int resample = 0; resample < RESAMPLES; resample++) {
      for (int i = 0; i < projects; i++) {
        int project = random.nextInt(projects);
        int objects = policy.get(project).units().size();
        int[] drawn = random.ints(objects, 0, objects).toArray();
        ours[i] = ratio.applyAsDouble(policy.get(project).select(drawn));
        theirs[i] = ratio.applyAsDouble(other.get(project).select(drawn));
      }
      differences[resample] = StatUtils.geometricMean(ours) - StatUtils.geometricMean(theirs);
    }
    Percentile percentile = new Percentile();
    return new Interval(
        Ratio.ofObjects(policy, ratio).mean() - Ratio.ofObjects(other, ratio).mean(),
        percentile.evaluate(differences, 2.5),
        percentile.evaluate(differences, 97.5));
  }
}
