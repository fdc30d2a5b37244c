package dev.milestone.training.ir2vec;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.GsonBuilder;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.ir2vec.Entities;
import dev.milestone.core.ir2vec.SeedVocabulary;
import dev.milestone.core.ir2vec.VocabularyFile;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.format.Table;
import dev.milestone.llvm.ir2vec.Triplets.Triplet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * How a vocabulary came to be. Its file holds this as its provenance.
 *
 * @param unseen the entities that the train files lack; their vectors are zeros
 * @param scores on the validation files; empty if there are none
 */
public record VocabularyTraining(
    String trainer,
    String milestone,
    long seed,
    int dimension,
    int steps,
    Data train,
    Data validation,
    List<String> unseen,
    List<LinkScore> scores) {
  public static final int DIMENSION = 300;

  /** So many steps for each distinct triplet. */
  public static final int EPOCHS = 1000;

  private static final int MOST_STEPS = 100_000_000;

  /** More digits would be noise. */
  private static final float PRECISION = 1e5f;

  /** The files of one split, by project. */
  public record Data(Map<String, Integer> files, long triplets, int distinct) {
    static Data of(CorpusTriplets found) {
      return new Data(found.files(), found.occurrences(), found.triplets().size());
    }
  }

  /** Learns from the train projects, scores on those for validation, and writes the file. */
  public static VocabularyTraining run(
      Corpus corpus, int epochs, long seed, Path file, Consumer<String> log) throws IOException {
    CorpusTriplets train = CorpusTriplets.of(corpus, Split.TRAIN, seed, log);
    if (train.triplets().isEmpty()) {
      throw new MilestoneException(
          "the corpus has no train project with code for x86_64; add one to its manifest");
    }
    CorpusTriplets heldOut = CorpusTriplets.of(corpus, Split.VALIDATION, seed, log);
    int steps = (int) Math.min((long) epochs * train.triplets().size(), MOST_STEPS);
    TransE model = new TransE(DIMENSION, seed);
    model.train(train.triplets(), steps);

    BitSet seen = new BitSet();
    for (Triplet fact : train.triplets()) {
      seen.set(fact.head());
      seen.set(fact.tail());
    }
    List<String> unseen = new ArrayList<>();
    Map<Integer, float[]> vectors = new TreeMap<>();
    for (int entity = 0; entity < Entities.COUNT; entity++) {
      vectors.put(entity, seen.get(entity) ? rounded(model.vector(entity)) : new float[DIMENSION]);
      if (!seen.get(entity)) {
        unseen.add(Entities.NAMES.get(entity));
      }
    }
    VocabularyTraining training =
        new VocabularyTraining(
            "TransE with a margin of 1 on the Euclidean distance",
            String.valueOf(VocabularyTraining.class.getPackage().getImplementationVersion()),
            seed,
            DIMENSION,
            steps,
            Data.of(train),
            Data.of(heldOut),
            unseen,
            heldOut.triplets().isEmpty()
                ? List.of()
                : LinkScore.of(model, train.triplets(), heldOut.triplets()));
    String provenance =
        new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .create()
            .toJson(training);
    Files.write(
        file, VocabularyFile.toBytes(new SeedVocabulary(file.toString(), vectors), provenance));
    return training;
  }

  private static float[] rounded(float[] vector) {
    float[] rounded = new float[vector.length];
    for (int column = 0; column < vector.length; column++) {
      rounded[column] = Math.round(vector[column] * PRECISION) / PRECISION;
    }
    return rounded;
  }

  /** The held-out table. */
  public String text() {
    if (scores.isEmpty()) {
      return "The corpus has no validation project, so the vocabulary has no score.\n";
    }
    Table table = new Table("model", "mean reciprocal rank", "first", "in the first three");
    for (LinkScore score : scores) {
      table.add(
          score.model(),
          String.format(Locale.ROOT, "%.3f", score.meanReciprocalRank()),
          String.format(Locale.ROOT, "%.1f%%", 100 * score.first()),
          String.format(Locale.ROOT, "%.1f%%", 100 * score.inFirstThree()));
    }
    return "The rank of the tail in " + validation.triplets + " validation triplets:\n" + table;
  }
}
