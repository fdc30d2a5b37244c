package dev.milestone.inference.forecast;

import dev.milestone.core.goal.Quantity;
import java.util.Arrays;
import java.util.List;

/**
 * What the members of the predictor's ensemble say of one function.
 *
 * @param values for each member, its embedding and then {@link #BLOCKS} blocks with a column for
 *     each recipe: the logarithms of the time ratio, the size ratio and the energy ratio over the
 *     time ratio, and then the logarithms of the errors of those three
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Votes(float[] values, int embeddingWidth, int recipes) {
  public static final int BLOCKS = 6;

  private static final Quantity[] QUANTITIES = Quantity.values();

  /** No forecast is further from stock, however unlike the training functions its function is. */
  public static final double LARGEST_LOG = 3;

  public static int width(int embeddingWidth, int recipes) {
    return embeddingWidth + BLOCKS * recipes;
  }

  private int width() {
    return width(embeddingWidth, recipes);
  }

  private int members() {
    return values.length / width();
  }

  /** One member's alone. */
  public Votes of(int member) {
    float[] own = Arrays.copyOfRange(values, member * width(), (member + 1) * width());
    return new Votes(own, embeddingWidth, recipes);
  }

  /** The members' mean. */
  public double logRatio(int recipe, Quantity quantity) {
    double sum = 0;
    for (int member = 0; member < members(); member++) {
      sum += logRatio(member, recipe, quantity);
    }
    return sum / members();
  }

  private double logRatio(int member, int recipe, Quantity quantity) {
    double value = value(member, quantity.ordinal(), recipe);
    value += quantity == Quantity.ENERGY ? value(member, Quantity.TIME.ordinal(), recipe) : 0;
    return Math.max(-LARGEST_LOG, Math.min(value, LARGEST_LOG));
  }

  /** The variance that the members claim, before calibration. */
  public double claimedVariance(int recipe, Quantity quantity) {
    double sum = 0;
    for (int member = 0; member < members(); member++) {
      sum += value(member, QUANTITIES.length + quantity.ordinal(), recipe);
    }
    double own = StrictMath.exp(2 * Math.min(sum / members(), 1));
    return quantity == Quantity.ENERGY ? own + claimedVariance(recipe, Quantity.TIME) : own;
  }

  /** The variance among the members, which grows on functions unlike those that they know. */
  public double disagreement(int recipe, Quantity quantity) {
    double mean = logRatio(recipe, quantity);
    double sum = 0;
    for (int member = 0; member < members(); member++) {
      double gap = logRatio(member, recipe, quantity) - mean;
      sum += gap * gap;
    }
    return sum / members();
  }

  private float value(int member, int block, int recipe) {
    return values[member * width() + embeddingWidth + block * recipes + recipe];
  }

  /** The members share their last layer, so their embeddings have a meaningful mean. */
  Outlook outlook(List<ErrorModel> errorModels) {
    float[] embedding = new float[embeddingWidth];
    for (int member = 0, members = members(); member < members; member++) {
      for (int column = 0; column < embeddingWidth; column++) {
        embedding[column] += values[member * width() + column] / members;
      }
    }
    float[][] logRatios = new float[QUANTITIES.length][recipes + 1];
    float[][] errors = new float[QUANTITIES.length][recipes + 1];
    for (Quantity quantity : QUANTITIES) {
      ErrorModel model = errorModels.get(quantity.ordinal());
      for (int recipe = 0; recipe < recipes; recipe++) {
        double logRatio = logRatio(recipe, quantity);
        double variance = model.variance(claimedVariance(recipe, quantity), logRatio);
        logRatios[quantity.ordinal()][recipe] = (float) logRatio;
        errors[quantity.ordinal()][recipe] =
            (float) Math.sqrt(variance + disagreement(recipe, quantity));
      }
    }
    return new Outlook(embedding, logRatios, errors);
  }
}
