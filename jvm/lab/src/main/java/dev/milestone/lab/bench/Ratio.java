package dev.milestone.lab.bench;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A ratio to stock, with its worst case.
 *
 * @param mean the geometric mean of the projects' ratios
 * @param worstCase the object or project whose ratio is {@code worst}
 */
public record Ratio(double mean, double worst, String worstCase, Map<String, Double> projects) {
  /** The worst case is a project. */
  static Ratio ofProjects(Map<String, Double> projects) {
    return of(projects, Collections.max(projects.entrySet(), Map.Entry.comparingByValue()));
  }

  /** A quantity that each project has one of. */
  static Ratio ofBuilds(List<Comparison> comparisons, ToDoubleFunction<Build.Measured> quantity) {
    Map<String, Double> projects = new LinkedHashMap<>();
    for (Comparison each : comparisons) {
      projects.put(
          each.project(),
          Pairing.ratio(
              quantity.applyAsDouble(each.build()), quantity.applyAsDouble(each.stock())));
    }
    return ofProjects(projects);
  }

  /** The same over some of the projects. */
  Ratio over(Set<String> names) {
    Map<String, Double> kept = new LinkedHashMap<>(projects);
    kept.keySet().retainAll(names);
    return ofProjects(kept);
  }

  /** The worst case is an object. */
  static Ratio ofObjects(List<Pairing> pairings, ToDoubleFunction<Pairing> projectRatio) {
    Map<String, Double> projects = new LinkedHashMap<>();
    pairings.forEach(p -> projects.put(p.project(), projectRatio.applyAsDouble(p)));
    return of(
        projects,
        pairings.stream()
            .flatMap(
                p ->
                    p.objects()
                        .mapToObj(i -> Map.entry(p.project() + "/" + p.units().get(i), p.ratio(i))))
            .max(Comparator.comparingDouble(Map.Entry::getValue))
            .orElseThrow());
  }

  private static Ratio of(Map<String, Double> projects, Map.Entry<String, Double> worst) {
    double[] ratios = projects.values().stream().mapToDouble(Double::doubleValue).toArray();
    return new Ratio(StatUtils.geometricMean(ratios), worst.getValue(), worst.getKey(), projects);
  }
}
