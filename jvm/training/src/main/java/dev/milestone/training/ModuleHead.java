package dev.milestone.training;

import dev.milestone.inference.Embeddings;
import dev.milestone.lab.labels.LabelledUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * Predicts the share of an object that each module recipe saves, by ridge regression on the pooled
 * embedding. Modules are few, so the penalty is chosen by leaving out one training project at a
 * time; the largest penalty leaves only the bias, which is the best fixed choice.
 */
final class ModuleHead {
  /** A training unit and its pooled embedding. */
  @SuppressWarnings("ArrayRecordComponent")
  record Sample(LabelledUnit unit, float[] pooled) {}

  /** Relative to the embedding's variance, and falling, so that a tie goes to the simpler head. */
  private static final double[] PENALTIES = {1e9, 3, 1, 0.3, 0.1, 0.03};

  private static final int INPUTS = Embeddings.WIDTH;

  /** A row per input and a last for the bias; a column per recipe. */
  private final RealMatrix coefficients;

  private ModuleHead(RealMatrix coefficients) {
    this.coefficients = coefficients;
  }

  /** A head that always picks the first recipe. */
  static ModuleHead untrained(int recipes) {
    return new ModuleHead(MatrixUtils.createRealMatrix(INPUTS + 1, recipes));
  }

  /** What a module recipe saves a unit. One that failed is replaced by stock, and saves nothing. */
  static long savedBytes(LabelledUnit unit, int recipe) {
    long total = unit.moduleTotals()[recipe];
    return total == Long.MAX_VALUE ? 0 : unit.stockTotal() - total;
  }

  static ModuleHead fit(List<Sample> samples) {
    Map<String, Double> weights = Balance.weights(samples.stream().map(Sample::unit).toList());
    List<String> projects =
        samples.stream().map(sample -> sample.unit().project()).distinct().toList();
    double[] saved = new double[PENALTIES.length];
    for (String project : projects.size() > 1 ? projects : List.<String>of()) {
      Moments others =
          new Moments(
              samples.stream().filter(s -> !s.unit().project().equals(project)).toList(), weights);
      for (int penalty = 0; penalty < PENALTIES.length; penalty++) {
        ModuleHead head = others.solve(PENALTIES[penalty]);
        for (Sample sample : samples) {
          if (sample.unit().project().equals(project)) {
            saved[penalty] +=
                weight(sample, weights) * savedBytes(sample.unit(), head.choose(sample));
          }
        }
      }
    }
    return new Moments(samples, weights)
        .solve(PENALTIES[MatrixUtils.createRealVector(saved).mapMultiply(-1).getMinIndex()]);
  }

  private static double weight(Sample sample, Map<String, Double> weights) {
    return weights.getOrDefault(Balance.group(sample.unit()), 0.0);
  }

  private int choose(Sample sample) {
    return coefficients.preMultiply(inputs(sample)).getMaxIndex();
  }

  private static RealVector inputs(Sample sample) {
    return MatrixUtils.createRealVector(
        IntStream.rangeClosed(0, INPUTS)
            .mapToDouble(i -> i < INPUTS ? sample.pooled()[i] : 1)
            .toArray());
  }

  float[] matrix() {
    float[] matrix = new float[coefficients.getColumnDimension() * INPUTS];
    for (int index = 0; index < matrix.length; index++) {
      matrix[index] = (float) coefficients.getEntry(index % INPUTS, index / INPUTS);
    }
    return matrix;
  }

  float[] bias() {
    float[] bias = new float[coefficients.getColumnDimension()];
    for (int recipe = 0; recipe < bias.length; recipe++) {
      bias[recipe] = (float) coefficients.getEntry(INPUTS, recipe);
    }
    return bias;
  }

  /** The normal equations, with each unit weighted by its bytes. */
  private static final class Moments {
    private final RealMatrix inputs;
    private final RealMatrix gains;

    Moments(List<Sample> samples, Map<String, Double> weights) {
      int recipes = samples.get(0).unit().moduleTotals().length;
      RealMatrix x = MatrixUtils.createRealMatrix(samples.size(), INPUTS + 1);
      RealMatrix y = MatrixUtils.createRealMatrix(samples.size(), recipes);
      for (int row = 0; row < samples.size(); row++) {
        LabelledUnit unit = samples.get(row).unit();
        double root = Math.sqrt(weight(samples.get(row), weights) * unit.stockTotal());
        x.setRowVector(row, inputs(samples.get(row)).mapMultiply(root));
        for (int recipe = 0; recipe < recipes; recipe++) {
          y.setEntry(row, recipe, root * savedBytes(unit, recipe) / unit.stockTotal());
        }
      }
      inputs = x.transpose().multiply(x);
      gains = x.transpose().multiply(y);
    }

    ModuleHead solve(double penalty) {
      double total = inputs.getEntry(INPUTS, INPUTS);
      double spread = 1e-6 * total;
      for (int input = 0; input < INPUTS; input++) {
        spread +=
            inputs.getEntry(input, input) - Math.pow(inputs.getEntry(input, INPUTS), 2) / total;
      }
      RealMatrix penalised = inputs.copy();
      for (int input = 0; input < INPUTS; input++) {
        penalised.addToEntry(input, input, penalty * spread / INPUTS);
      }
      return new ModuleHead(new LUDecomposition(penalised, 0).getSolver().solve(gains));
    }
  }
}
