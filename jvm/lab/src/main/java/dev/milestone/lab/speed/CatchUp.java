package dev.milestone.lab.speed;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * How soon guided search reached what a random search ended with. Both sides are the searches' own
 * measurements, as geometric means over the workloads that have both.
 *
 * @param speedUp what random search ended with
 * @param guidedTrials null if guided search never got there; 0 if random search found no gain
 */
public record CatchUp(
    int workloads, int randomTrials, double speedUp, @Nullable Integer guidedTrials) {

  static Optional<CatchUp> of(SpeedRow random, List<WorkloadResult> group) {
    List<WorkloadResult> both =
        group.stream()
            .filter(
                each -> each.timed(random).isPresent() && each.timed(SpeedRow.TUNED).isPresent())
            .toList();
    if (both.isEmpty()) {
      return Optional.empty();
    }
    int trials = both.get(0).trials();
    int randomTrials = random == SpeedRow.RANDOM_TWICE ? 2 * trials : trials;
    double goal = best(both, random, randomTrials);
    Integer needed =
        IntStream.rangeClosed(0, trials)
            .filter(spent -> best(both, SpeedRow.TUNED, spent) <= goal)
            .boxed()
            .findFirst()
            .orElse(null);
    return Optional.of(new CatchUp(both.size(), randomTrials, 1 / goal, needed));
  }

  /** The time ratio after so many trials. A search that ended early keeps its last. */
  private static double best(List<WorkloadResult> workloads, SpeedRow row, int trials) {
    return StatUtils.geometricMean(
        workloads.stream()
            .map(each -> each.timed(row).orElseThrow().course())
            .mapToDouble(
                course -> {
                  int spent = Math.min(trials, course.size());
                  return spent == 0 ? 1 : course.get(spent - 1);
                })
            .toArray());
  }
}
