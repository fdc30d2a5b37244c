package dev.milestone.lab.bench;

import dev.milestone.lab.corpus.Cost;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A row's ratios to stock over all projects. Sizes are text plus data, save for {@code code}. Under
 * LTO a project has one object, whose cost is that of all the compiles and the link.
 *
 * @param perObject within a project, the geometric mean over its objects
 * @param summed within a project, the ratio of the sums
 * @param code as {@code summed}, for the instructions alone
 * @param larger how many of the {@code objects} are larger than stock's
 * @param cost absent for a twin
 * @param costWithoutStartUp present for the rows that load the plugin into clang
 * @param footprint absent if no program was run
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
    @Nullable Costs costWithoutStartUp,
    @Nullable FootprintSummary footprint) {

  /** Within a project, times are summed and memory is the highest peak. */
  public record Costs(Ratio cpu, Ratio wall, Ratio memory) {}

  static RowSummary of(List<Comparison> projects) {
    Row row = projects.get(0).build().row();
    List<Pairing> bytes = Pairing.ofBytes(projects);
    List<Pairing> code =
        projects.stream().map(p -> Pairing.of(p, object -> (double) object.size().code())).toList();
    return new RowSummary(
        row,
        Ratio.ofObjects(bytes, Pairing::perObject),
        Ratio.ofObjects(bytes, Pairing::summed),
        Ratio.ofBuilds(projects, build -> (double) build.linked().total()),
        Ratio.ofObjects(code, Pairing::summed),
        bytes.stream().mapToLong(project -> project.units().size()).sum(),
        bytes.stream().mapToLong(Pairing::larger).sum(),
        row.isSearchedApart() ? null : costs(projects, false),
        projects.get(0).startUp() == null ? null : costs(projects, true),
        FootprintSummary.of(projects));
  }

  private static Costs costs(List<Comparison> projects, boolean lessStartUp) {
    BiFunction<ToDoubleFunction<Cost>, ToDoubleFunction<Pairing>, Ratio> ratio =
        (part, projectRatio) ->
            Ratio.ofObjects(
                projects.stream().map(project -> cost(project, part, lessStartUp)).toList(),
                projectRatio);
    return new Costs(
        ratio.apply(Cost::cpu, Pairing::summed),
        ratio.apply(Cost::wall, Pairing::summed),
        ratio.apply(cost -> (double) cost.peakKilobytes(), Pairing::peak));
  }

  private static Pairing cost(
      Comparison project, ToDoubleFunction<Cost> part, boolean lessStartUp) {
    Pairing whole = Pairing.ofCost(project, part);
    Cost startUp = project.startUp();
    return lessStartUp && startUp != null ? whole.less(part.applyAsDouble(startUp)) : whole;
  }
}
