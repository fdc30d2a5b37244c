package dev.milestone.training.forecast;

import ai.djl.ndarray.NDArray;
import dev.milestone.core.features.FeatureSet;
import dev.milestone.inference.Embeddings;
import dev.milestone.inference.GraphBatch;
import dev.milestone.inference.NodeEncoding;
import dev.milestone.inference.forecast.Encoding;
import dev.milestone.inference.forecast.Portrait;
import dev.milestone.inference.forecast.Votes;
import dev.milestone.training.Algebra;
import dev.milestone.training.Layer;
import dev.milestone.training.Standardisation;
import dev.milestone.training.TorchAlgebra;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Several graph networks that share one linear last layer. So every recipe is a point in the space
 * of the embeddings, and the labels of one recipe teach the others.
 */
final class EnsemblePredictor implements PredictorNetwork {
  /** What the standardisation assumes, which mutes the rare features. */
  private static final float LEAST_DEVIATION = 0.7f;

  /** An input further from the training rows, in their deviations, is held at this. */
  private static final float FURTHEST = 4;

  /** For each block of the votes, the scale of the last layer's outputs, and where they start. */
  private static final float[] OUTPUT_SCALES = {0.5f, 0.5f, 0.5f, 1, 1, 1};

  private static final float[] OUTPUT_STARTS = {0, 0, 0, -2, -2, -3};

  /** Means over many nodes differ little between functions, and the features would drown them. */
  private static final float GRAPH_GAIN = 3;

  private static final float ERROR_WEIGHT = 0.03f;
  private static final float LEAST_ERROR = 0.005f;

  private record Member(
      Layer nodes, List<Layer> convolutions, Layer loops, Layer joined, Layer embedding) {}

  private final Design design;
  private final int recipes;
  private final Standardisation summaries;
  private final Standardisation loops;
  private final List<Layer> layers = new ArrayList<>();
  private final List<Member> members = new ArrayList<>();
  private final Layer head;

  /** Earlier weights, if there are any, keep the standardisation that they were trained with. */
  EnsemblePredictor(
      Design design, int recipes, List<Lesson> lessons, Map<String, float[]> earlier) {
    this.design = design;
    this.recipes = recipes;
    List<float[]> summaryRows = lessons.stream().map(one -> one.portrait().summary()).toList();
    List<float[]> loopRows =
        lessons.stream().flatMap(one -> one.portrait().loops().stream()).toList();
    summaries = standardisation("summaries", summaryRows, Portrait.SUMMARY_WIDTH, earlier);
    loops = standardisation("loops", loopRows, FeatureSet.LOOP_WIDTH, earlier);
    for (int member = 0; member < design.members(); member++) {
      members.add(member("member" + member + "_"));
    }
    head = layer("head", Embeddings.WIDTH, Votes.BLOCKS * recipes);
  }

  private static Standardisation standardisation(
      String name, List<float[]> rows, int width, Map<String, float[]> earlier) {
    List<float[]> some = rows.isEmpty() ? List.of(new float[width]) : rows;
    return Standardisation.stored(name, width, earlier)
        .orElseGet(() -> Standardisation.of(some, width, column -> LEAST_DEVIATION));
  }

  private Member member(String prefix) {
    int nodeWidth = design.nodeWidth();
    int related = (1 + GraphBatch.RELATIONS) * nodeWidth;
    int known = nodeWidth + 2 * design.loopWidth() + Portrait.SUMMARY_WIDTH;
    return new Member(
        layer(prefix + "nodes", NodeEncoding.WIDTH, nodeWidth),
        IntStream.range(0, design.convolutions())
            .mapToObj(depth -> layer(prefix + "convolution" + depth, related, nodeWidth))
            .toList(),
        layer(prefix + "loops", FeatureSet.LOOP_WIDTH, design.loopWidth()),
        layer(prefix + "joined", known, design.hiddenWidth()),
        layer(prefix + "embedding", design.hiddenWidth(), Embeddings.WIDTH));
  }

  private Layer layer(String name, int inputs, int outputs) {
    Layer layer = new Layer(name, inputs, outputs);
    layers.add(layer);
    return layer;
  }

  @Override
  public Encoding encoding() {
    return Encoding.FULL;
  }

  @Override
  public int members() {
    return members.size();
  }

  @Override
  public int recipes() {
    return recipes;
  }

  @Override
  public List<Layer> layers() {
    return layers;
  }

  @Override
  public <T, N> T votes(Algebra<T, N> algebra, Inputs<T, N> inputs, int index) {
    Member member = members.get(index);
    T summary = standard(algebra, inputs, summaries, "summaries", Portrait.SUMMARY_WIDTH);
    T known =
        algebra.join(
            List.of(graph(algebra, inputs, member), loops(algebra, inputs, member), summary));
    T hidden = algebra.relu(algebra.dense(member.joined, known));
    T embedding =
        algebra.relu(
            algebra.dense(member.embedding, algebra.dropout(hidden, design.hiddenDropout())));
    T outputs =
        algebra.add(
            algebra.multiply(algebra.dense(head, embedding), blocks(algebra, OUTPUT_SCALES)),
            blocks(algebra, OUTPUT_STARTS));
    return algebra.join(List.of(embedding, outputs));
  }

  /** A relational GCN, pooled by heat. */
  private <T, N> T graph(Algebra<T, N> algebra, Inputs<T, N> inputs, Member member) {
    int width = design.nodeWidth();
    T nodes = algebra.dense(member.nodes, inputs.matrix("nodes", NodeEncoding.WIDTH));
    N edges = inputs.averaging("messages", "nodes");
    for (Layer convolution : member.convolutions) {
      T messages = algebra.average(edges, nodes, width, GraphBatch.RELATIONS);
      T update = algebra.dense(convolution, algebra.join(List.of(nodes, messages)));
      nodes = algebra.relu(algebra.add(nodes, update));
    }
    nodes = member.convolutions.isEmpty() ? algebra.relu(nodes) : nodes;
    T heated = algebra.multiply(nodes, inputs.matrix("heat", 1));
    T pooled = algebra.average(inputs.averaging("pooling", "nodes"), heated, width, 1);
    return algebra.multiply(pooled, algebra.constant(new float[] {GRAPH_GAIN}));
  }

  /** The hottest loop, beside the sum of all. */
  private <T, N> T loops(Algebra<T, N> algebra, Inputs<T, N> inputs, Member member) {
    int width = design.loopWidth();
    T rows = standard(algebra, inputs, loops, "loops", FeatureSet.LOOP_WIDTH);
    T each = algebra.relu(algebra.dense(member.loops, rows));
    T all =
        algebra.reshape(
            algebra.multiply(each, inputs.matrix("loop_shares", 1)), FeatureSet.MOST_LOOPS * width);
    T hottest = algebra.columns(all, 0, width);
    T sum = hottest;
    for (int loop = 1; loop < FeatureSet.MOST_LOOPS; loop++) {
      sum = algebra.add(sum, algebra.columns(all, loop * width, (loop + 1) * width));
    }
    return algebra.join(List.of(hottest, sum));
  }

  private <T, N> T standard(
      Algebra<T, N> algebra, Inputs<T, N> inputs, Standardisation scale, String name, int width) {
    T rows = scale.apply(algebra, name, inputs.matrix(name, width));
    return algebra.dropout(algebra.clip(rows, -FURTHEST, FURTHEST), design.inputDropout());
  }

  private <T, N> T blocks(Algebra<T, N> algebra, float[] values) {
    float[] row = new float[values.length * recipes];
    for (int block = 0; block < values.length; block++) {
      Arrays.fill(row, block * recipes, (block + 1) * recipes, values[block]);
    }
    return algebra.constant(row);
  }

  /**
   * A nearly absolute error for the logarithms, and Laplace's likelihood for their errors. One
   * likelihood for both would neglect the large gains, whose errors are large too.
   */
  @Override
  public NDArray loss(TorchAlgebra torch, NDArray outputs, List<Lesson> batch) {
    int width = Lesson.BLOCKS * recipes;
    NDArray misses =
        torch.columns(outputs, 0, width).sub(Lesson.matrix(torch, batch, Lesson::logRatios));
    NDArray errors = torch.columns(outputs, width, 2 * width).exp().add(LEAST_ERROR);
    NDArray surprise = misses.stopGradient().abs().div(errors).add(errors.log());
    return misses
        .square()
        .add(design.bend() * design.bend())
        .sqrt()
        .add(torch.scaled(surprise, ERROR_WEIGHT))
        .mul(Lesson.matrix(torch, batch, Lesson::weights))
        .mean();
  }
}
