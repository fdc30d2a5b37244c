package dev.milestone.training.ir2score;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.ir2vec.EntityWeights;
import dev.milestone.core.ir2vec.SeedVocabulary;
import dev.milestone.core.plan.Recipe;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Specimen;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The labels that IR2Score can learn from. Those stored before IR2Vec was taken lack it. */
public final class Coverage {
  private Coverage() {}

  /**
   * The timed specimens, with only the candidates that the source can read.
   *
   * @throws MilestoneException if IR2Vec has none to learn from, or the vocabulary lacks an entity
   */
  public static List<Specimen> of(FeatureSource source, List<Specimen> specimens) {
    List<Specimen> timed = specimens.stream().filter(one -> one.share() > 0).toList();
    SeedVocabulary vocabulary = source.vocabulary();
    if (vocabulary == null) {
      return timed;
    }
    List<Specimen> covered = new ArrayList<>();
    for (Specimen one : timed) {
      String name = one.workload();
      Map<Recipe, Label> labels = new LinkedHashMap<>(one.labels());
      labels
          .values()
          .removeIf(
              label -> label.candidate() == null || !isRead(label.candidate(), vocabulary, name));
      if (!labels.isEmpty()
          && isRead(one.input(), vocabulary, name)
          && isRead(one.situation().stock(), vocabulary, name)) {
        covered.add(
            new Specimen(
                name, one.kind(), one.split(), one.share(), one.situation(), one.input(), labels));
      }
    }
    if (covered.stream().noneMatch(one -> one.split() == Split.TRAIN)) {
      throw new MilestoneException(
          "no timed candidate of a train function has IR2Vec's state; run `milestone evolve"
              + " --refresh all` on the database, which compiles them again and times nothing");
    }
    return covered;
  }

  private static boolean isRead(FunctionState state, SeedVocabulary vocabulary, String workload) {
    EntityWeights weights = state.ir2vec();
    if (weights != null) {
      vocabulary.require(weights.function(), workload);
    }
    return weights != null;
  }
}
