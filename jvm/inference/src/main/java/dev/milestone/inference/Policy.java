package dev.milestone.inference;

import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.core.search.Baseline;
import dev.milestone.core.search.Proposer;
import dev.milestone.core.search.ScopedSearch;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.SizeScorer;
import java.nio.file.Path;

/**
 * The graph network (GNNPP) and the policy (RLMOE) for size, ready to run. Threads may share one;
 * they take turns.
 *
 * <pre>{@code
 * try (Policy policy = Policy.load(models)) {
 *   Proposer proposer = policy.proposer(policy.embed(graph, facts));
 *   List<Recipe> next = proposer.functionRecipes(board);
 * }
 * }</pre>
 */
public final class Policy implements AutoCloseable {
  /**
   * The most nodes in one run, which bounds its memory. The convolutions see only this much of a
   * larger function; its summary still counts every node.
   */
  private static final int BATCH_NODES = 2048;

  private static final int BATCH_FUNCTIONS = 256;

  private final RecipeBook book;
  private final int facts;
  private final String bookFile;
  private final OnnxNetwork embedding;
  private final OnnxNetwork values;

  private Policy(Models models, String folder) {
    book = models.book();
    facts = models.facts();
    bookFile = folder + Models.BOOK_FILE;
    embedding = new OnnxNetwork(folder + Models.EMBEDDING_FILE, models.embedding());
    try {
      values = new OnnxNetwork(folder + Models.POLICY_FILE, models.policy());
    } catch (RuntimeException failure) {
      embedding.close();
      throw failure;
    }
  }

  /**
   * Loads a models folder.
   *
   * @throws dev.milestone.core.MilestoneException if a file is missing or damaged; and from the
   *     first use of a network whose shape does not fit the book
   */
  public static Policy load(Path modelsFolder) {
    return new Policy(Models.read(modelsFolder), modelsFolder + "/");
  }

  /** Runs models that are still in memory. */
  public static Policy of(Models models) {
    return new Policy(models, "");
  }

  public RecipeBook book() {
    return book;
  }

  /** Embeds every function, given a row of facts for each, in the graph's order. */
  public synchronized Embeddings embed(Cdfg graph, float[][] functionFacts) {
    int[] nodes = new int[graph.functions().size()];
    if (functionFacts.length != nodes.length) {
      throw new IllegalArgumentException(
          functionFacts.length + " rows of facts for " + nodes.length + " functions");
    }
    float[] rows = new float[nodes.length * Embeddings.WIDTH];
    FunctionEncoder encoder = new FunctionEncoder(graph);
    GraphBatch batch = new GraphBatch();
    for (int function = 0; function < nodes.length; function++) {
      if (functionFacts[function].length != facts) {
        throw ModelFiles.damaged(
            bookFile,
            "expects "
                + facts
                + " facts per function, but this Milestone measures "
                + functionFacts[function].length);
      }
      nodes[function] = graph.functions().get(function).nodes();
      int window = Math.min(nodes[function], BATCH_NODES);
      if (batch.nodes() + window > BATCH_NODES || batch.functions() == BATCH_FUNCTIONS) {
        run(batch, rows, function);
        batch = new GraphBatch();
      }
      batch.add(encoder.encode(function, functionFacts[function]), 0, window);
    }
    if (batch.functions() > 0) {
      run(batch, rows, nodes.length);
    }
    return new Embeddings(rows, nodes);
  }

  private void run(GraphBatch batch, float[] rows, int endFunction) {
    batch.putNodes(embedding.floats("nodes", batch.nodes(), NodeEncoding.WIDTH));
    embedding.set("messages", batch.messages());
    embedding.set("pooling", batch.pooling());
    embedding.set("sizes", batch.sizes(), 1);
    embedding.set("summaries", batch.summaries(), FunctionEncoder.summaryWidth(facts));
    float[] result = embedding.run("embeddings", batch.functions(), Embeddings.WIDTH);
    System.arraycopy(
        result, 0, rows, endFunction * Embeddings.WIDTH - result.length, result.length);
  }

  /** Proposes for the module that was embedded, for as long as this policy is open. */
  public Proposer proposer(Embeddings embeddings) {
    return new PolicyProposer(this, embeddings);
  }

  /** The search that the options ask for, seeded by this policy. */
  public Score search(SizeScorer scorer, Options options) {
    Baseline baseline = scorer.baseline();
    return ScopedSearch.run(
        scorer, proposer(embed(baseline.graph(), baseline.facts())), book, options);
  }

  /** For each row of the two matrices, the value of trying each function recipe next. */
  public synchronized float[] functionValues(float[] embeddings, float[] histories) {
    int recipes = book.functionRecipes().size();
    values.set("embeddings", embeddings, Embeddings.WIDTH);
    values.set("histories", histories, History.width(recipes));
    return values.run("function_values", embeddings.length / Embeddings.WIDTH, recipes);
  }

  /** The predicted gain of each module recipe, from a module's pooled embedding. */
  public synchronized float[] moduleValues(float[] pooled) {
    int width = History.width(book.functionRecipes().size());
    values.set("embeddings", pooled, Embeddings.WIDTH);
    values.set("histories", new float[width], width);
    return values.run("module_values", 1, book.moduleRecipes().size());
  }

  @Override
  public synchronized void close() {
    embedding.close();
    values.close();
  }
}
