package dev.milestone.core.forecast;

import dev.milestone.core.goal.Quantity;
import dev.milestone.core.outside.CandidateRows;
import dev.milestone.core.outside.Model;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a user's scorer alone judge time. Our models only put the book in order, so nothing rests on
 * the machine that they learned from.
 *
 * @param error the standard deviation of the scorer's logarithms, by which a gain must be clear
 */
public record OutsideCounsel(Counsel ours, Model model, double error) implements Counsel, Scorer {
  /** Promising enough for a recipe to be compiled, and too unsure for it to be taken unscored. */
  private static final Forecast UNSEEN = new Forecast(0.5, 10);

  /** Keeps the sums of ratios finite. */
  private static final double LARGEST_LOGARITHM = 10;

  @Override
  public List<Recipe> book() {
    return ours.book();
  }

  @Override
  public @Nullable Usual usual() {
    return null;
  }

  @Override
  public double caution() {
    return 1;
  }

  @Override
  public double caution(String scorer) {
    return caution();
  }

  @Override
  public String scorer() {
    return model.name();
  }

  @Override
  public Scorer scorer(String name) {
    return this;
  }

  @Override
  public List<Forecast> score(List<Sighting> candidates) {
    List<float[]> rows =
        candidates.stream().map(seen -> CandidateRows.of(seen.stock(), seen.candidate())).toList();
    List<Forecast> forecasts = new ArrayList<>();
    for (float logarithm : model.answer(rows)) {
      double bounded = Math.max(-LARGEST_LOGARITHM, Math.min(logarithm, LARGEST_LOGARITHM));
      forecasts.add(new Forecast(StrictMath.exp(bounded), error));
    }
    return forecasts;
  }

  @Override
  public List<Advice> advise(List<Situation> situations) {
    return ours.advise(situations).stream()
        .<Advice>map(advice -> new OpenAdvice(advice, book()))
        .toList();
  }

  private record OpenAdvice(Advice ours, List<Recipe> book) implements Advice {
    /** The policy's choices, and then the rest of the book. */
    @Override
    public List<Recipe> shortlist(Aim aim, int count) {
      return Stream.concat(ours.shortlist(aim, count).stream(), book.stream())
          .filter(recipe -> !recipe.isStock())
          .distinct()
          .limit(count)
          .toList();
    }

    @Override
    public Forecast forecast(Recipe recipe, Quantity quantity) {
      return quantity == Quantity.SIZE ? new Forecast(1, 0) : UNSEEN;
    }
  }
}
