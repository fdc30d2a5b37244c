package dev.milestone.inference.forecast;

import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.ir2vec.EntityWeights;
import dev.milestone.core.ir2vec.SeedVocabulary;
import dev.milestone.core.ir2vec.VocabularyFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What IR2Score reads of a state: the feature set (PFS), or IR2Vec's flow-aware embeddings.
 *
 * @param vocabulary null for the feature set
 */
public record FeatureSource(@Nullable SeedVocabulary vocabulary) {
  public static final FeatureSource PFS = new FeatureSource(null);

  /** Models that lack this setting read the feature set. */
  private static final String SETTING = "ir2score_source";

  private static final String ENCODING_VERSION = "ir2vec_version";
  private static final String PFS_NAME = "pfs";
  private static final String IR2VEC_NAME = "ir2vec";

  /** Tells without reading the vocabulary. */
  static boolean isIr2Vec(ForecastModels models) {
    return IR2VEC_NAME.equals(models.settings().get(SETTING));
  }

  public static FeatureSource of(ForecastModels models) {
    if (models.settings().getOrDefault(SETTING, PFS_NAME).equals(PFS_NAME)) {
      return PFS;
    }
    if (!isIr2Vec(models) || models.number(ENCODING_VERSION) != EntityWeights.VERSION) {
      throw models.unfit("has an IR2Score for features that this Milestone does not take");
    }
    return new FeatureSource(
        VocabularyFile.parse(models.path(VocabularyFile.NAME), models.file(VocabularyFile.NAME)));
  }

  /** The models with an IR2Score that reads this source, and with the vocabulary that it needs. */
  public ForecastModels withIr2Score(ForecastModels models, byte[] network) {
    ForecastModels scored = models.withFile(Ir2Score.FILE, network).withSetting(SETTING, name());
    return vocabulary == null
        ? scored.withoutFile(VocabularyFile.NAME)
        : scored
            .withSetting(ENCODING_VERSION, EntityWeights.VERSION)
            .withFile(VocabularyFile.NAME, bytes());
  }

  /** Whether a network for the other would read the same numbers. */
  public boolean isSameAs(FeatureSource other) {
    return Arrays.equals(bytes(), other.bytes());
  }

  private byte[] bytes() {
    return vocabulary == null ? new byte[0] : VocabularyFile.toBytes(vocabulary, "null");
  }

  public String name() {
    return vocabulary == null ? PFS_NAME : IR2VEC_NAME;
  }

  /** The source's columns, then the logarithm of the work. */
  public int functionWidth() {
    return (vocabulary == null ? FeatureSet.SCALED_FUNCTION_WIDTH : vocabulary.dimension()) + 1;
  }

  /** A one-hot rank, then the source's columns. */
  public int loopWidth() {
    return StateTokens.LOOPS
        + (vocabulary == null ? FeatureSet.LOOP_WIDTH : vocabulary.dimension());
  }

  /** IR2Vec knows no costs or counts, so its work is always 0. */
  public StateTokens tokens(FunctionState state) {
    List<float[]> loops = new ArrayList<>();
    if (vocabulary == null) {
      for (float[] loop : state.loops()) {
        loops.add(FeatureSet.scaledLoop(loop));
      }
      return new StateTokens(
          FeatureSet.scaledFunction(state.features()), state.work(), loops, loopWidth());
    }
    EntityWeights weights = state.ir2vec();
    if (weights == null) {
      throw new IllegalArgumentException("the state was taken without IR2Vec");
    }
    for (float[] loop : weights.loops()) {
      loops.add(FeatureSet.scaled(vocabulary.embed(loop), vocabulary.dimension()));
    }
    float[] function = vocabulary.embed(weights.function());
    return new StateTokens(FeatureSet.scaled(function, function.length), 0, loops, loopWidth());
  }
}
