package dev.milestone.lab.tune;

import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.build.Toolchain;
import dev.milestone.lab.build.UserBuild;
import dev.milestone.lab.run.RunSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of {@code milestone tune}.
 *
 * @param run has no commands if only size counts
 * @param trials the most candidates to build and measure
 * @param without the beginnings of the names of actions to leave out
 */
public record TuneSettings(
    Toolchain compiler,
    String build,
    @Nullable Path artifact,
    RunSettings run,
    Goal goal,
    boolean pareto,
    Search search,
    int trials,
    @Nullable Duration timeLimit,
    List<String> without,
    Path database,
    Path out) {
  /** The most plans that {@code --pareto} writes. */
  public static final int FRONT_POINTS = 8;

  /** How candidates for speed are proposed. */
  public enum Search {
    GUIDED,
    RANDOM
  }

  /** The file of a point of the front, or of the nearest plan. */
  public static Path beside(Path out, String suffix) {
    String name = out.getFileName().toString().replaceFirst("\\.json$", "");
    return out.resolveSibling(name + "-" + suffix + ".json");
  }

  /** The same in another folder, with each command and the artifact passed through a function. */
  public TuneSettings moved(Path folder, UnaryOperator<String> text, Goal newGoal, Path newOut) {
    String check = run.check();
    String meter = run.energyCommand();
    return new TuneSettings(
        compiler,
        text.apply(build),
        artifact == null ? null : Path.of(text.apply(artifact.toString())),
        new RunSettings(
            folder,
            run.runs().stream().map(text).toList(),
            check == null ? null : text.apply(check),
            run.timeFrom(),
            meter == null ? null : text.apply(meter),
            run.powercap(),
            run.wantsEnergy(),
            run.seed()),
        newGoal,
        pareto,
        search,
        trials,
        timeLimit,
        without,
        database,
        newOut);
  }

  /** Builds stock. */
  public UserBuild openBuild() throws IOException {
    return UserBuild.open(build, run.folder(), artifact, compiler);
  }

  boolean needs(Quantity quantity) {
    return pareto || goal.needs(quantity);
  }

  /** Whether candidates can be judged without timing them. */
  boolean isOnlySize() {
    return !needs(Quantity.TIME) && !needs(Quantity.ENERGY);
  }

  /** Whether fast code is to be traded against size or energy. */
  boolean trades() {
    return needs(Quantity.SIZE) || needs(Quantity.ENERGY);
  }

  boolean allows(Recipe recipe) {
    return recipe.actions().stream()
        .noneMatch(action -> without.stream().anyMatch(action::startsWith));
  }
}
