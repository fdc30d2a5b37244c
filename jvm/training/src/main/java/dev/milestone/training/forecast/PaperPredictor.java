package dev.milestone.training.forecast;

import ai.djl.ndarray.NDArray;
import dev.milestone.core.goal.Quantity;
import dev.milestone.inference.Embeddings;
import dev.milestone.inference.forecast.Encoding;
import dev.milestone.inference.forecast.PaperGraphs;
import dev.milestone.training.Algebra;
import dev.milestone.training.Layer;
import dev.milestone.training.TorchAlgebra;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** GNNPP as published: a two-layer GCN with mean pooling for each of time, size and energy. */
record PaperPredictor(int recipes) implements PredictorNetwork {
  private static final int WIDTH = Embeddings.WIDTH;

  private List<Layer> layers(Quantity quantity) {
    return List.of(
        new Layer(quantity.word() + "_convolution0", PaperGraphs.NODE_WIDTH, WIDTH),
        new Layer(quantity.word() + "_convolution1", WIDTH, WIDTH),
        new Layer(quantity.word() + "_head", WIDTH, recipes));
  }

  @Override
  public List<Layer> layers() {
    return Stream.of(Quantity.values()).flatMap(quantity -> layers(quantity).stream()).toList();
  }

  @Override
  public Encoding encoding() {
    return Encoding.PAPER;
  }

  @Override
  public int members() {
    return 1;
  }

  @Override
  public <T, N> T votes(Algebra<T, N> algebra, Inputs<T, N> inputs, int member) {
    T classes = inputs.matrix("nodes", PaperGraphs.NODE_WIDTH);
    N edges = inputs.averaging("messages", "nodes");
    N pooling = inputs.averaging("pooling", "nodes");
    T first = spread(algebra, inputs, edges, classes, PaperGraphs.NODE_WIDTH);
    List<T> row = new ArrayList<>();
    List<T> logRatios = new ArrayList<>();
    for (Quantity quantity : Quantity.values()) {
      List<Layer> layers = layers(quantity);
      T nodes = algebra.relu(algebra.dense(layers.get(0), first));
      nodes =
          algebra.relu(algebra.dense(layers.get(1), spread(algebra, inputs, edges, nodes, WIDTH)));
      T embedding = algebra.average(pooling, nodes, WIDTH, 1);
      row.add(embedding);
      logRatios.add(algebra.dense(layers.get(2), embedding));
    }
    T time = logRatios.get(Quantity.TIME.ordinal());
    row.add(time);
    row.add(logRatios.get(Quantity.SIZE.ordinal()));
    row.add(algebra.subtract(logRatios.get(Quantity.ENERGY.ordinal()), time));
    // The paper predicts no errors, so all claim the same, which calibration then scales.
    T zeros = algebra.subtract(time, time);
    row.addAll(List.of(zeros, zeros, zeros));
    return algebra.join(row);
  }

  private static <T, N> T spread(
      Algebra<T, N> algebra, Inputs<T, N> inputs, N edges, T nodes, int width) {
    T sent = algebra.multiply(nodes, inputs.matrix("inverse_roots", 1));
    return algebra.multiply(algebra.average(edges, sent, width, 1), inputs.matrix("roots", 1));
  }

  /** The mean absolute error of time, and the mean squared logarithmic error of the others. */
  @Override
  public NDArray loss(TorchAlgebra torch, NDArray outputs, List<Lesson> batch) {
    NDArray predicted = ratios(torch, outputs);
    NDArray measured = ratios(torch, Lesson.matrix(torch, batch, Lesson::logRatios));
    NDArray time = torch.columns(predicted.sub(measured), 0, recipes).abs();
    NDArray logMisses = torch.log1p(predicted).sub(torch.log1p(measured));
    NDArray others = torch.columns(logMisses, recipes, Lesson.BLOCKS * recipes).square();
    return time.concat(others, 1).mul(Lesson.matrix(torch, batch, Lesson::measured)).mean();
  }

  private NDArray ratios(TorchAlgebra torch, NDArray logRatios) {
    NDArray time = torch.columns(logRatios, 0, recipes);
    NDArray energy = torch.columns(logRatios, 2 * recipes, 3 * recipes).add(time);
    return torch.columns(logRatios, 0, 2 * recipes).concat(energy, 1).exp();
  }
}
