package dev.milestone.lab.bench;

import dev.milestone.lab.corpus.Cost;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** One quantity of a project's objects, under a row and under stock. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
record Pairing(String project, List<String> units, double[] values, double[] stock) {
  static Pairing of(Comparison project, ToDoubleFunction<Build.Compiled> quantity) {
    List<Build.Compiled> objects = project.build().objects();
    return new Pairing(
        project.project(),
        objects.stream().map(Build.Compiled::unit).toList(),
        objects.stream().mapToDouble(quantity).toArray(),
        project.stock().objects().stream().mapToDouble(quantity).toArray());
  }

  static List<Pairing> ofBytes(List<Comparison> projects) {
    return projects.stream().map(p -> of(p, object -> (double) object.size().total())).toList();
  }

  static Pairing ofCost(Comparison project, ToDoubleFunction<Cost> part) {
    return of(project, object -> part.applyAsDouble(Objects.requireNonNull(object.cost())));
  }

  /** Takes a fixed cost off each object, though never to below stock: an empty file skips it. */
  Pairing less(double fixed) {
    double[] rest =
        objects()
            .mapToDouble(i -> Math.max(values[i] - fixed, Math.min(values[i], stock[i])))
            .toArray();
    return new Pairing(project, units, rest, stock);
  }

  /** The objects at these positions, which may repeat. */
  Pairing select(int[] positions) {
    return new Pairing(
        project,
        IntStream.of(positions).mapToObj(units::get).toList(),
        IntStream.of(positions).mapToDouble(i -> values[i]).toArray(),
        IntStream.of(positions).mapToDouble(i -> stock[i]).toArray());
  }

  /** The geometric mean of the objects' ratios. An object that stock leaves empty has none. */
  double perObject() {
    double[] ratios = objects().filter(i -> stock[i] > 0).mapToDouble(this::ratio).toArray();
    return ratios.length == 0 ? 1 : StatUtils.geometricMean(ratios);
  }

  double summed() {
    return ratio(StatUtils.sum(values), StatUtils.sum(stock));
  }

  double peak() {
    return ratio(StatUtils.max(values), StatUtils.max(stock));
  }

  long larger() {
    return objects().filter(i -> values[i] > stock[i]).count();
  }

  IntStream objects() {
    return IntStream.range(0, units.size());
  }

  double ratio(int object) {
    return ratio(values[object], stock[object]);
  }

  /** Nothing counts as one unit, so that a ratio and its logarithm are finite. */
  static double ratio(double value, double stock) {
    return (value > 0 ? value : 1) / (stock > 0 ? stock : 1);
  }
}
