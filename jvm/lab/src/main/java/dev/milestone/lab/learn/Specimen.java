package dev.milestone.lab.learn;

import dev.milestone.core.features.FunctionState;
import dev.milestone.core.forecast.Situation;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.corpus.Split;
import java.util.Map;

/**
 * A function of a workload, with the recipes that were measured on it.
 *
 * @param workload the program's name
 * @param share of the workload's time under stock; 0 for a function that has labels of size only
 * @param input its state before any optimisation
 */
public record Specimen(
    String workload,
    Kind kind,
    Split split,
    double share,
    Situation situation,
    FunctionState input,
    Map<Recipe, Label> labels) {
  /** Where a workload comes from. Scores are reported for each apart. */
  public enum Kind {
    GENERATED,
    KERNEL,
    PROGRAM
  }

  /** False if its states were stored without IR2Vec's weights. */
  public boolean hasIr2Vec() {
    return input.ir2vec() != null && situation.stock().ir2vec() != null;
  }
}
