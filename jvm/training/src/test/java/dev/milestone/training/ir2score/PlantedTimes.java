package dev.milestone.training.ir2score;

import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.forecast.Advice;
import dev.milestone.core.forecast.Aim;
import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.forecast.Sighting;
import dev.milestone.core.forecast.Situation;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.graph.CdfgDraft;
import dev.milestone.core.ir2vec.Entities;
import dev.milestone.core.ir2vec.EntityWeights;
import dev.milestone.core.ir2vec.SeedVocabulary;
import dev.milestone.core.plan.Recipe;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Specimen;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Made-up timings with a rule that needs all three states. Time follows the work, and a "wide"
 * hottest loop halves it if the front end's loop is "regular", but doubles it if not. What a recipe
 * does is drawn anew for each function, so its name says nothing.
 */
final class PlantedTimes {
  static final List<Recipe> BOOK = Stream.of("a", "b", "c", "d").map(Recipe::parse).toList();

  private static final int WIDE = 0;
  private static final int REGULAR = 1;
  private static final int SIZE = 2;

  /** Shows the same three facts as the features do. */
  static final FeatureSource IR2VEC =
      new FeatureSource(
          new SeedVocabulary(
              "planted",
              Map.of(
                  WIDE,
                  new float[] {1, 0, 0},
                  REGULAR,
                  new float[] {0, 1, 0},
                  SIZE,
                  new float[] {0, 0, 1})));

  private PlantedTimes() {}

  /** The estimate of cycles follows the work alone. */
  static List<Specimen> specimens(Split split, int count) {
    Random random = new Random(split.ordinal());
    List<Specimen> specimens = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      boolean regular = random.nextBoolean();
      double work = 100 * Math.exp(random.nextGaussian());
      Map<Recipe, Label> labels = new HashMap<>();
      for (Recipe recipe : BOOK) {
        boolean wide = random.nextBoolean();
        double cycles = Math.exp(0.3 * random.nextGaussian());
        double time =
            cycles * (!wide ? 1 : regular ? 0.5 : 2) * Math.exp(random.nextGaussian() / 50);
        FunctionState state = state(work * cycles, WIDE, wide);
        labels.put(recipe, new Label(new Figures(time, 1, time), 0.02, state, cycles));
      }
      Situation situation =
          new Situation(new CdfgDraft().finish(), 0, state(work, WIDE, false), 99);
      Specimen.Kind kind = index % 4 == 0 ? Specimen.Kind.KERNEL : Specimen.Kind.GENERATED;
      specimens.add(
          new Specimen(
              "w" + index, kind, split, 1, situation, state(work, REGULAR, regular), labels));
    }
    return specimens;
  }

  private static FunctionState state(double work, int column, boolean set) {
    float[] loop = new float[FeatureSet.LOOP_WIDTH];
    loop[column] = set ? 8 : 1;
    float[] whole = new float[Entities.COUNT];
    whole[SIZE] = (float) work;
    EntityWeights weights = new EntityWeights(whole, List.of(Arrays.copyOf(loop, Entities.COUNT)));
    return new FunctionState(new float[FeatureSet.FUNCTION_WIDTH], List.of(loop), work, 1, weights);
  }

  static List<Sighting> sightings(List<Specimen> specimens) {
    return specimens.stream()
        .flatMap(specimen -> Exam.of(specimen, BOOK, new Guess()).sightings().stream())
        .toList();
  }

  /** A predictor that knows nothing, and a policy that lists the book from its start. */
  static List<Advice> guesses(List<Situation> situations) {
    return Collections.nCopies(situations.size(), new Guess());
  }

  private static final class Guess implements Advice {
    @Override
    public List<Recipe> shortlist(Aim aim, int count) {
      return BOOK.subList(0, count);
    }

    @Override
    public Forecast forecast(Recipe recipe, Quantity quantity) {
      return new Forecast(1, 0.6);
    }
  }
}
