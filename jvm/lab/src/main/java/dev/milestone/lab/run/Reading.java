package dev.milestone.lab.run;

import java.util.Arrays;
import java.util.List;

/**
 * What one run of a build costs: the medians of several, taken without the sampler.
 *
 * @param joules NaN without a meter
 * @param noise the standard deviation of one run's time, as a fraction of that time
 */
public record Reading(double seconds, double joules, double noise) {
  static Reading of(List<Lap> laps) {
    double[] seconds = laps.stream().mapToDouble(Lap::seconds).toArray();
    double[] joules = laps.stream().mapToDouble(Lap::joules).filter(j -> j > 0).toArray();
    return new Reading(
        Robust.median(seconds),
        Robust.median(joules),
        Robust.spread(Arrays.stream(seconds).map(Math::log).toArray()));
  }
}
