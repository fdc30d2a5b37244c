package dev.milestone.core.ir2vec;

import dev.milestone.core.MilestoneException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * IR2Vec's seed embeddings: a vector for each entity, all of one dimension. Published vocabularies
 * lack the entities that their corpus did, so one need only have those that some code uses.
 *
 * @param origin its file, for errors
 * @param vectors by entity; there is at least one
 */
public record SeedVocabulary(String origin, Map<Integer, float[]> vectors) {
  public int dimension() {
    return vectors.values().iterator().next().length;
  }

  /** The embedding of code with these weights, to which a missing entity adds nothing. */
  public float[] embed(float[] weights) {
    double[] sum = new double[dimension()];
    for (int entity = 0; entity < weights.length; entity++) {
      float[] vector = weights[entity] == 0 ? null : vectors.get(entity);
      for (int column = 0; vector != null && column < sum.length; column++) {
        sum[column] += (double) weights[entity] * vector[column];
      }
    }
    float[] embedding = new float[sum.length];
    for (int column = 0; column < sum.length; column++) {
      embedding[column] = (float) sum[column];
    }
    return embedding;
  }

  /** Refuses to go on if the code that {@code user} names has an entity with no vector. */
  public void require(float[] weights, String user) {
    List<String> missing = new ArrayList<>();
    for (int entity = 0; entity < weights.length; entity++) {
      if (weights[entity] != 0 && !vectors.containsKey(entity)) {
        missing.add(Entities.NAMES.get(entity));
      }
    }
    if (!missing.isEmpty()) {
      throw new MilestoneException(
          (origin + " has no vector for " + String.join(", ", missing) + ", which " + user)
              + " uses; add one, of zeros if it is not to count");
    }
  }
}
