package dev.milestone.lab.pareto;

import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Quantity;
import io.jenetics.ext.moea.Pareto;
import io.jenetics.util.ISeq;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The points that no other beats in time, size and energy at once. A quantity that no point has is
 * ignored; otherwise an unknown figure counts as the worst.
 */
public final class Front {
  /** A tolerance for figures without noise. */
  public static final Figures EXACT = new Figures(0, 0, 0);

  private Front() {}

  /**
   * The front, from the fastest point to the slowest, and of equals from the smallest.
   *
   * @param points of two that differ only by noise the earlier stays, so put stock first
   * @param tolerance for each quantity, the share by which noise may move it, such as 0.02
   * @param most crowded points are dropped to leave no more; the best in each quantity go last
   */
  public static <T> List<T> of(
      List<T> points, Function<T, Figures> figures, Figures tolerance, int most) {
    // The first of each group stands for the others, and is as good as each within the tolerance.
    List<List<T>> groups = new ArrayList<>();
    for (T point : points) {
      Figures mine = figures.apply(point);
      List<T> home =
          groups.stream()
              .filter(group -> covers(figures.apply(group.get(0)), mine, tolerance))
              .findFirst()
              .orElse(null);
      if (home != null) {
        home.add(point);
        continue;
      }
      List<T> taken = new ArrayList<>(List.of(point));
      groups.removeIf(
          group ->
              group.stream().allMatch(other -> covers(mine, figures.apply(other), tolerance))
                  && taken.addAll(group));
      groups.add(taken);
    }
    List<T> front = new ArrayList<>(groups.stream().map(group -> group.get(0)).toList());
    front.sort(
        Comparator.comparing(
            figures, Comparator.comparing(Figures::seconds).thenComparing(Figures::bytes)));
    while (front.size() > most) {
      front.remove(mostCrowded(front.stream().map(figures).toList()));
    }
    return List.copyOf(front);
  }

  private static boolean covers(Figures one, Figures other, Figures tolerance) {
    return Axes.ALL.stream()
        .allMatch(
            axis -> Double.compare(one.of(axis), other.of(axis) * (1 + tolerance.of(axis))) <= 0);
  }

  private static int mostCrowded(List<Figures> front) {
    double[] room =
        Pareto.crowdingDistance(
            ISeq.of(front), Axes::compare, Axes::distance, f -> Axes.ALL.size());
    // Jenetics gives endless room to the worst in a quantity as well as to the best.
    for (int index = 0; index < room.length; index++) {
      room[index] = Math.min(room[index], Double.MAX_VALUE);
    }
    for (Quantity axis : Axes.ALL) {
      room[least(front.size(), index -> front.get(index).of(axis))] = Double.POSITIVE_INFINITY;
    }
    return least(room.length, index -> room[index]);
  }

  private static int least(int count, Function<Integer, Double> value) {
    return IntStream.range(0, count).boxed().min(Comparator.comparing(value)).orElseThrow();
  }

  /**
   * The share of the box between zero and the reference that the points dominate, over the
   * quantities that the reference has. A better front has more.
   */
  public static double hypervolume(List<Figures> points, Figures reference) {
    List<Quantity> axes = Axes.ALL.stream().filter(axis -> reference.of(axis) > 0).toList();
    List<Figures> inside =
        points.stream()
            .filter(point -> axes.stream().allMatch(axis -> point.of(axis) < reference.of(axis)))
            .toList();
    return volume(inside, reference, axes);
  }

  /** Slices along the first axis. Jenetics has no hypervolume. */
  private static double volume(List<Figures> points, Figures reference, List<Quantity> axes) {
    if (axes.isEmpty()) {
      return points.isEmpty() ? 0 : 1;
    }
    Quantity axis = axes.get(0);
    List<Figures> sorted = points.stream().sorted(Comparator.comparing(p -> p.of(axis))).toList();
    double volume = 0;
    for (int count = 1; count <= sorted.size(); count++) {
      Figures next = count < sorted.size() ? sorted.get(count) : reference;
      double depth = (next.of(axis) - sorted.get(count - 1).of(axis)) / reference.of(axis);
      volume += depth * volume(sorted.subList(0, count), reference, axes.subList(1, axes.size()));
    }
    return volume;
  }
}
