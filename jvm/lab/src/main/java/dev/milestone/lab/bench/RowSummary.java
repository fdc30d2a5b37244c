package dev.milestone.lab.bench;

import dev.milestone.lab.corpus.Cost;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row's ratios to stock over all projects. Sizes are text plus data, save for {@code code}.
 *
 * @param perObject within a project, the geometric mean over its objects
 * @param summed within a project, the ratio of the sums
 * @param code as {@code summed}, for the instructions alone
 * @param larger how many of the {@code objects} are larger than stock's
 * @param cost absent for a twin
 * @param costWithoutStartUp present for the rows that load the plugin
 */
public record RowSummary(
    Row row,
    Ratio perObject,
    Ratio summed,
    Ratio linked,
    Ratio code,
    long objects,
    long larger,
    @Nullable Costs cost,
    @Nullable Costs costWithoutStartUp) {

  /** Within a project, times are summed and memory is the highest peak. */
  public record Costs(Ratio cpu, Ratio wall, Ratio memory) {}

  static RowSummary of(
      List<Build.Measured> builds, List<Build.Measured> stock, @Nullable StartUp startUp) {
    Row row = builds.get(0).row();
    List<Pairing> bytes = pair(builds, stock, Pairing::ofBytes);
    List<Pairing> code =
        pair(builds, stock, (b, s) -> Pairing.of(b, s, object -> (double) object.size().code()));
    Map<String, Double> linked = new LinkedHashMap<>();
    for (int i = 0; i < builds.size(); i++) {
      linked.put(
          builds.get(i).project(),
          Pairing.ratio(
              (double) builds.get(i).linked().total(), (double) stock.get(i).linked().total()));
    }
    return new RowSummary(
        row,
        Ratio.ofObjects(bytes, Pairing::perObject),
        Ratio.ofObjects(bytes, Pairing::summed),
        Ratio.ofProjects(linked),
        Ratio.ofObjects(code, Pairing::summed),
        bytes.stream().mapToLong(project -> project.units().size()).sum(),
        bytes.stream().mapToLong(Pairing::larger).sum(),
        row.kind() == Row.Kind.TWIN ? null : costs(builds, stock, new Cost(0, 0, 0)),
        row.kind() == Row.Kind.PLUGIN && startUp != null
            ? costs(builds, stock, startUp.fixed())
            : null);
  }

  static List<Pairing> pair(
      List<Build.Measured> builds,
      List<Build.Measured> stock,
      BiFunction<Build.Measured, Build.Measured, Pairing> pairing) {
    return IntStream.range(0, builds.size())
        .mapToObj(i -> pairing.apply(builds.get(i), stock.get(i)))
        .toList();
  }

  private static Costs costs(List<Build.Measured> builds, List<Build.Measured> stock, Cost fixed) {
    BiFunction<ToDoubleFunction<Cost>, ToDoubleFunction<Pairing>, Ratio> ratio =
        (part, projectRatio) ->
            Ratio.ofObjects(
                pair(
                    builds,
                    stock,
                    (b, s) -> Pairing.ofCost(b, s, part).less(part.applyAsDouble(fixed))),
                projectRatio);
    return new Costs(
        ratio.apply(Cost::cpu, Pairing::summed),
        ratio.apply(Cost::wall, Pairing::summed),
        ratio.apply(cost -> (double) cost.peakKilobytes(), Pairing::peak));
  }
}
