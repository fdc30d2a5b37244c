package dev.milestone.lab.bench;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A row's footprints as ratios to stock's, over the projects whose programs were run.
 *
 * @param control stock's copy against stock, in the rounds that gave {@code time}
 */
public record FootprintSummary(
    Ratio ram, Ratio stack, @Nullable TimeRatio time, @Nullable TimeRatio control) {

  static @Nullable FootprintSummary of(List<Comparison> projects) {
    List<Comparison> programs =
        projects.stream()
            .filter(p -> p.build().footprint() != null && p.stock().footprint() != null)
            .toList();
    if (programs.isEmpty()) {
      return null;
    }
    return new FootprintSummary(
        Ratio.ofBuilds(programs, build -> (double) footprint(build).ram()),
        Ratio.ofBuilds(programs, build -> (double) footprint(build).stack()),
        time(programs, program -> footprint(program.build()).times()),
        time(programs, program -> footprint(program.stock()).control()));
  }

  private static @Nullable TimeRatio time(
      List<Comparison> programs, Function<Comparison, List<Long>> times) {
    List<TimeRatio.Rounds> rounds =
        programs.stream()
            .map(
                p ->
                    new TimeRatio.Rounds(p.project(), times.apply(p), footprint(p.stock()).times()))
            .toList();
    return rounds.stream().anyMatch(each -> each.times().isEmpty()) ? null : TimeRatio.of(rounds);
  }

  private static Footprint footprint(Build.Measured build) {
    return Objects.requireNonNull(build.footprint());
  }
}
