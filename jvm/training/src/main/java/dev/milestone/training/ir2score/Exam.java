package dev.milestone.training.ir2score;

import dev.milestone.core.features.FunctionState;
import dev.milestone.core.forecast.Advice;
import dev.milestone.core.forecast.Aim;
import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.forecast.Scorer;
import dev.milestone.core.forecast.Sighting;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.training.ir2score.Verdicts.Verdict;
import java.util.ArrayList;
import java.util.List;

/**
 * One function's timed candidates, as every scorer is asked about them.
 *
 * @param predicted the predictor's verdicts, in the order of the sightings
 */
record Exam(List<Sighting> sightings, Verdicts predicted) {
  /** How many candidates a compile tries at the default effort. */
  private static final int SHORTLIST = 3;

  /** Leaves out the recipes that give stock's code: a compile sees that without a scorer. */
  static Exam of(Specimen specimen, List<Recipe> book, Advice advice) {
    List<Recipe> shortlist = advice.shortlist(Aim.of(Objective.SPEED), SHORTLIST);
    List<Sighting> sightings = new ArrayList<>();
    List<Verdict> verdicts = new ArrayList<>();
    for (Recipe recipe : book) {
      Label label = specimen.labels().get(recipe);
      FunctionState candidate = label == null ? null : label.candidate();
      if (label != null && candidate != null && Timings.isTimed(label)) {
        sightings.add(
            new Sighting(
                specimen.input(), specimen.situation().stock(), candidate, label.cycles()));
        verdicts.add(
            new Verdict(
                advice.forecast(recipe, Quantity.TIME),
                label.ratios().seconds(),
                shortlist.contains(recipe)));
      }
    }
    return new Exam(sightings, new Verdicts(specimen.kind(), verdicts));
  }

  Verdicts takenBy(Scorer scorer) {
    List<Forecast> forecasts = scorer.score(sightings);
    return predicted.with(forecasts::get);
  }
}
