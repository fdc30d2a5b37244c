package dev.milestone.training;

import dev.milestone.inference.Embeddings;
import dev.milestone.inference.GraphBatch;
import dev.milestone.inference.History;
import dev.milestone.inference.NodeEncoding;
import java.util.ArrayList;
import java.util.List;

/** The shape of every network: the embedding, the Q-network, and the two heads on the embedding. */
final class Networks {
  /** A {@link GraphBatch} as matrices. */
  record GraphInputs<T, N>(T nodes, N messages, N pooling, T sizes, T summaries) {}

  private static final int NODE_WIDTH = 16;
  private static final int HIDDEN_WIDTH = 128;
  private static final float INPUT_DROPOUT = 0.1f;
  private static final float HIDDEN_DROPOUT = 0.1f;

  private final Standardisation summaries;
  private final List<Layer> layers = new ArrayList<>();
  private final Layer nodeInput;
  private final List<Layer> convolutions;
  private final Layer joined;
  private final Layer embedding;
  private final Layer state;
  private final Layer reasoning;
  private final Layer values;
  private final Layer predictor;

  /** Fitted apart, by {@link ModuleHead}. */
  final Layer moduleHead;

  Networks(Standardisation summaries, int functionRecipes, int moduleRecipes) {
    this.summaries = summaries;
    int related = (1 + GraphBatch.RELATIONS) * NODE_WIDTH;
    nodeInput = trained("node_input", NodeEncoding.WIDTH, NODE_WIDTH);
    convolutions =
        List.of(
            trained("convolution1", related, NODE_WIDTH),
            trained("convolution2", related, NODE_WIDTH));
    joined = trained("joined", 2 * NODE_WIDTH + summaries.width(), HIDDEN_WIDTH);
    embedding = trained("embedding", HIDDEN_WIDTH, Embeddings.WIDTH);
    state = trained("state", Embeddings.WIDTH + History.width(functionRecipes), HIDDEN_WIDTH);
    reasoning = trained("reasoning", HIDDEN_WIDTH, HIDDEN_WIDTH);
    values = trained("values", HIDDEN_WIDTH, functionRecipes);
    predictor =
        trained("predictor", Embeddings.WIDTH, Example.predictions(functionRecipes, moduleRecipes));
    moduleHead = new Layer("module_head", Embeddings.WIDTH, moduleRecipes);
  }

  private Layer trained(String name, int inputs, int outputs) {
    Layer layer = new Layer(name, inputs, outputs);
    layers.add(layer);
    return layer;
  }

  /** The layers that gradient descent fits. */
  List<Layer> layers() {
    return layers;
  }

  /** A two-layer relational GCN, pooled by mean and by sum, and joined with the summary. */
  <T, N> T embed(Algebra<T, N> algebra, GraphInputs<T, N> in) {
    T nodes = algebra.dense(nodeInput, in.nodes());
    for (Layer convolution : convolutions) {
      T messages = algebra.average(in.messages(), nodes, NODE_WIDTH, GraphBatch.RELATIONS);
      T update = algebra.dense(convolution, algebra.join(List.of(nodes, messages)));
      nodes = algebra.relu(algebra.add(nodes, update));
    }
    T mean = algebra.average(in.pooling(), nodes, NODE_WIDTH, 1);
    T sum = algebra.log1p(algebra.multiply(mean, in.sizes()));
    T known = algebra.join(List.of(mean, sum, summaries.apply(algebra, in.summaries())));
    T hidden = algebra.relu(algebra.dense(joined, algebra.dropout(known, INPUT_DROPOUT)));
    return algebra.dense(embedding, algebra.dropout(hidden, HIDDEN_DROPOUT));
  }

  /** The Q-network: for each state, the value of every function recipe. */
  <T, N> T values(Algebra<T, N> algebra, T embeddings, T histories) {
    T hidden = algebra.relu(algebra.dense(state, algebra.join(List.of(embeddings, histories))));
    return algebra.dense(
        values, algebra.add(hidden, algebra.relu(algebra.dense(reasoning, hidden))));
  }

  /** The performance predictor (GNNPP), whose targets {@link Example} describes. */
  <T, N> T predict(Algebra<T, N> algebra, T embeddings) {
    return algebra.dense(predictor, embeddings);
  }
}
