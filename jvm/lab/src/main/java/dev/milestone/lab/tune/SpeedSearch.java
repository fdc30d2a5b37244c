package dev.milestone.lab.tune;

import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.ScalarActions;
import dev.milestone.lab.trials.ProgramPlan;
import dev.milestone.lab.trials.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * The search for speed. It first settles what concerns whole files, the profile and inlining, since
 * those decide which functions there are. Then it climbs in each function that is hot in that code.
 */
final class SpeedSearch {
  /** The most of the search that goes to whole files. */
  private static final double FOR_FILES = 0.12;

  /** Without a sampler, parts take turns, and only the hottest get one. */
  private static final int PARTS_IN_TURN = 3;

  private final Trials trials;
  private final Survey survey;
  private final Repertoire repertoire;
  private final Shapes shapes;
  private final Random random;
  private final List<Stage> stages = new ArrayList<>();

  SpeedSearch(Trials trials, Survey survey, Repertoire repertoire, Shapes shapes, long seed) {
    this.trials = trials;
    this.survey = survey;
    this.repertoire = repertoire;
    this.shapes = shapes;
    random = new Random(seed);
  }

  /**
   * Tries the predicted plans, searches until this share of the run is spent, and returns its
   * stages in order.
   */
  List<Stage> run(List<ProgramPlan> predicted, double until) throws IOException {
    if (survey.heat().isEmpty()) {
      return stages;
    }
    double before = trials.spent();
    for (ProgramPlan plan : predicted) {
      if (trials.spent() < until) {
        trials.attempt(plan, "the plan that the models predict", Gauge.EVERY_PART);
      }
    }
    double forFiles = Math.min(until, trials.spent() - before + FOR_FILES * until);
    List<Part> files =
        survey.isSampled() ? Part.ofJobs(survey.heat()) : List.of(Part.of(survey.heat(), true));
    if (!repertoire.reachesFunctions()) {
      climb(trials.stock(), files, until, 0);
      return stages;
    }
    Trial reached = climb(trials.stock(), files, Math.max(forFiles, Double.MIN_VALUE), 0);
    Map<String, Map<String, Double>> heat =
        survey.isSampled() ? Survey.shares(reached.functions()) : new TreeMap<>(survey.heat());
    heat.keySet().retainAll(survey.heat().keySet());
    List<Part> functions = Part.ofFunctions(heat);
    functions = functions.isEmpty() ? List.of(Part.of(survey.heat(), false)) : functions;
    if (survey.isSampled()) {
      Trial start = aligned(reached, functions);
      if (start.equals(reached)) {
        climb(start, functions, until, 0);
        return stages;
      }
      climb(start, functions, until, 1);
      if (trials.left() > 0) {
        ProgramPlan plan = stages.get(stages.size() - 1).leadersOn(reached.plan());
        trials.attempt(plan, "the best of each part, not aligned", Gauge.WINNER_ONLY);
      }
      return stages;
    }
    functions = functions.subList(0, Math.min(PARTS_IN_TURN, functions.size()));
    double left = functions.stream().mapToDouble(Part::share).sum();
    for (Part part : functions) {
      reached =
          climb(
              reached,
              List.of(part),
              trials.spent() + (until - trials.spent()) * part.share() / left,
              0);
      left -= part.share();
    }
    return stages;
  }

  /** Where each part starts a cache line, a change in one does not move the others' loops. */
  private Trial aligned(Trial start, List<Part> parts) throws IOException {
    Recipe align = Recipe.parse(ScalarActions.ALIGN_FUNCTION);
    if (parts.size() == 1 || trials.left() < 3 || trials.isOver() || !repertoire.allows(align)) {
      return start;
    }
    ProgramPlan plan = start.plan();
    for (Part part : parts) {
      plan = part.apply(plan, align, job -> Map.of());
    }
    Trial trial = trials.attempt(plan, "the hot functions, aligned", Gauge.EVERY_PART);
    return trial.rejection() == null ? trial : start;
  }

  private Trial climb(Trial start, List<Part> parts, double until, int spared) throws IOException {
    Stage stage = new Stage(trials, shapes, start, parts, repertoire::movesOf, random);
    stages.add(stage);
    Trial end = stage.climb(until, spared);
    return end.rejection() == null ? end : start;
  }
}
