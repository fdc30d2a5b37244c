package dev.milestone.lab.tune;

import dev.milestone.core.goal.Goal;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.ScalarActions;
import dev.milestone.lab.pareto.Nsga2;
import dev.milestone.lab.trials.ProgramPlan;
import dev.milestone.lab.trials.Trial;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Trades time against size and energy, by NSGA-II. Each hot part has a gene that picks among its
 * small code, its plain code and the fast codes that the search for speed found. Each hot job has
 * one for the rest of its code, which may instead give the whole job a predicted plan. One gene is
 * for all the cold jobs.
 */
final class TradeOffs implements Nsga2.Evaluation {
  /** How many of a part's fast recipes are choices. */
  private static final int FAST_CHOICES = 4;

  /** The choice of small code. For a job's gene, 1 is stock and 2 is what was best for speed. */
  private static final int SMALL = 0;

  private static final int PLAIN = 1;

  /** A job's first choice of a predicted plan, under which its parts' genes are idle. */
  private static final int PREDICTED = 3;

  private final Trials trials;
  private final Goal goal;
  private final ProgramPlan small;
  private final List<ProgramPlan> predicted;
  private final @Nullable Stage stage;
  private final List<String> hotJobs;
  private final List<Part> parts = new ArrayList<>();
  private final List<List<Recipe>> fast = new ArrayList<>();
  private final Shapes shapes;

  /** The stage is the last of the search for speed, if there was one. */
  TradeOffs(
      Trials trials,
      Goal goal,
      ProgramPlan small,
      List<ProgramPlan> predicted,
      Survey survey,
      @Nullable Stage stage,
      Shapes shapes) {
    this.trials = trials;
    this.goal = goal;
    this.small = small;
    this.predicted = predicted;
    this.stage = stage;
    this.shapes = shapes;
    hotJobs = survey.hotJobs();
    if (stage != null) {
      stage
          .climbers()
          .forEach(
              (part, climber) -> {
                parts.add(part);
                fast.add(choices(climber));
              });
    }
  }

  /** The leader, the steps on the way to it, and the runners-up. */
  private static List<Recipe> choices(Climber climber) {
    List<Climber.Code> path = Climber.pathTo(climber.leader());
    Collections.reverse(path);
    Stream<Climber.Code> others =
        climber.codes().stream()
            .filter(code -> code.mean() < climber.start().mean())
            .sorted(Comparator.comparingDouble(Climber.Code::mean));
    return Stream.concat(path.stream().limit(2), others)
        .map(code -> code.recipe)
        .distinct()
        .limit(FAST_CHOICES)
        .toList();
  }

  void run(long seed) throws IOException {
    int[] choices = new int[1 + hotJobs.size() + parts.size()];
    Arrays.setAll(
        choices,
        gene ->
            gene == 0
                ? 2
                : gene <= hotJobs.size()
                    ? PREDICTED + predicted.size()
                    : 2 + fast.get(gene - 1 - hotJobs.size()).size());
    List<int[]> seeds = new ArrayList<>();
    seeds.add(genome(SMALL, 2, parts.size()));
    seeds.add(genome(SMALL, SMALL, 0));
    for (int plan = 0; plan < predicted.size(); plan++) {
      seeds.add(genome(SMALL, PREDICTED + plan, parts.size()));
    }
    seeds.add(genome(SMALL, SMALL, parts.size()));
    for (int hottest = 1; hottest < parts.size(); hottest *= 2) {
      seeds.add(genome(SMALL, SMALL, hottest));
    }
    seeds.add(genome(SMALL, PLAIN, parts.size()));
    seeds.add(genome(PLAIN, 2, parts.size()));
    try {
      Nsga2.search(choices, seeds, seed, this);
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  /** So many of the hottest parts are at their fastest, and the others small. */
  private int[] genome(int cold, int hot, int fastParts) {
    int[] genome = new int[1 + hotJobs.size() + parts.size()];
    Arrays.fill(genome, 1, 1 + hotJobs.size(), hot);
    genome[0] = cold;
    for (int part = 0; part < fastParts; part++) {
      genome[1 + hotJobs.size() + part] = fast.get(part).isEmpty() ? PLAIN : PLAIN + 1;
    }
    return genome;
  }

  @Override
  public Optional<Nsga2.Outcome> evaluate(int[] genome) {
    try {
      Trial trial =
          trials.attempt(plan(genome), "a trade-off between time and size", Gauge.EVERY_PART);
      return trial.rejection() != null
          ? Optional.empty()
          : Optional.of(
              new Nsga2.Outcome(
                  trial.figures(), goal.excess(trial.figures(), trials.stock().figures())));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public boolean isSpent() {
    return trials.isOver();
  }

  private ProgramPlan plan(int[] genome) {
    ProgramPlan plan = genome[0] == SMALL ? small : ProgramPlan.STOCK;
    ProgramPlan tuned = stage == null ? ProgramPlan.STOCK : stage.base();
    List<ProgramPlan> bases = new ArrayList<>(List.of(small, ProgramPlan.STOCK, tuned));
    bases.addAll(predicted);
    for (int index = 0; index < hotJobs.size(); index++) {
      String job = hotJobs.get(index);
      plan = plan.with(job, bases.get(genome[1 + index]).of(job));
    }
    for (int index = 0; index < parts.size(); index++) {
      int choice = genome[1 + hotJobs.size() + index];
      for (Map.Entry<String, List<String>> each : parts.get(index).functions().entrySet()) {
        String job = each.getKey();
        boolean inSmallJob = genome[1 + hotJobs.indexOf(job)] == SMALL;
        if (inSmallJob != (choice == SMALL)) {
          plan = plan.with(job, remarked(plan.of(job), job, each.getValue(), choice == SMALL));
        }
      }
      if (choice > PLAIN && stage != null) {
        plan = stage.apply(plan, parts.get(index), fast.get(index).get(choice - PLAIN - 1));
      }
    }
    for (int index = 0; index < hotJobs.size(); index++) {
      if (genome[1 + index] >= PREDICTED) {
        plan = plan.with(hotJobs.get(index), bases.get(genome[1 + index]).of(hotJobs.get(index)));
      }
    }
    return plan;
  }

  /** Makes these functions small in a job that is not, or the other way round. */
  private Plan remarked(Plan plan, String job, List<String> functions, boolean toSmall) {
    boolean stockIsFast = small.of(job).module().actions().contains(Catalogue.MINIMISE_SIZE);
    Recipe mark =
        !stockIsFast
            ? Recipe.STOCK
            : Recipe.parse(toSmall ? ScalarActions.FOR_SIZE : ScalarActions.FOR_SPEED);
    Map<String, Recipe> recipes = new HashMap<>(plan.functions());
    for (String function : functions) {
      List<String> inlined = shapes.absorbed(job, Plan.STOCK).getOrDefault(function, List.of());
      Stream.concat(Stream.of(function), inlined.stream())
          .forEach(
              name -> recipes.put(name, toSmall ? mark.plus(small.of(job).recipeOf(name)) : mark));
    }
    return new Plan(plan.module(), recipes);
  }
}
