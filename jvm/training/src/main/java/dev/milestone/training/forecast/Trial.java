package dev.milestone.training.forecast;

import dev.milestone.core.forecast.Aim;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Recipe;
import dev.milestone.inference.forecast.Outlook;
import dev.milestone.inference.forecast.Predictor;
import dev.milestone.inference.forecast.Votes;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Specimen;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;

/** A function's forecasts beside its labels. */
final class Trial {

  final Specimen specimen;

  /** Of the members that did not learn from this function, if there are any. */
  final Votes votes;

  final Outlook outlook;

  /** Of all the members. For a training function it reflects the labels that there are. */
  final Outlook informed;

  private final List<Figures> outcomes = new ArrayList<>();

  private Trial(Specimen specimen, List<Recipe> book, Predictor predictor, Votes all, Folds folds) {
    this.specimen = specimen;
    OptionalInt stranger = folds.strangerTo(specimen);
    votes = stranger.isPresent() ? all.of(stranger.getAsInt()) : all;
    informed = predictor.outlook(all);
    outlook = stranger.isPresent() ? predictor.outlook(votes) : informed;
    for (Recipe recipe : book) {
      Label label = specimen.labels().get(recipe);
      outcomes.add(label == null ? Figures.UNKNOWN : ratios(specimen, label));
    }
    outcomes.add(Figures.STOCK);
  }

  /** For functions that no member learned from. */
  static List<Trial> of(List<Specimen> specimens, List<Recipe> book, Predictor predictor) {
    return of(specimens, book, predictor, new Folds(0));
  }

  static List<Trial> of(
      List<Specimen> specimens, List<Recipe> book, Predictor predictor, Folds folds) {
    List<Votes> votes = predictor.votes(specimens.stream().map(Specimen::situation).toList());
    List<Trial> trials = new ArrayList<>();
    for (int index = 0; index < votes.size(); index++) {
      trials.add(new Trial(specimens.get(index), book, predictor, votes.get(index), folds));
    }
    return trials;
  }

  /** An untimed function has a time only where a recipe changed nothing, which would mislead. */
  static Figures ratios(Specimen specimen, Label label) {
    Figures ratios = label.ratios();
    return specimen.share() > 0 ? ratios : Figures.ofSize(ratios.bytes());
  }

  boolean isTimed() {
    return specimen.share() > 0;
  }

  int stock() {
    return outlook.stock();
  }

  /** The measured ratios; NaN where there are none. */
  Figures outcome(int choice) {
    return outcomes.get(choice);
  }

  /** The recipes whose labels lack something that this aim weighs or limits. */
  BitSet unmeasured(Aim aim) {
    BitSet unmeasured = new BitSet();
    for (Quantity quantity : Quantity.values()) {
      if (aim.objective().weight(quantity) > 0 || Double.isFinite(aim.limits().of(quantity))) {
        for (int recipe = 0; recipe < stock(); recipe++) {
          if (!Double.isFinite(outcome(recipe).of(quantity))) {
            unmeasured.set(recipe);
          }
        }
      }
    }
    return unmeasured;
  }

  /** Stock, and the recipes whose outcome is known. */
  int[] measured(Aim aim) {
    BitSet measured = unmeasured(aim);
    measured.flip(0, outlook.choices());
    return measured.stream().toArray();
  }
}
