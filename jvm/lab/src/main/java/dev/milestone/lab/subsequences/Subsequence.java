package dev.milestone.lab.subsequences;

import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * One cluster of a stock pipeline's passes.
 *
 * @param passes their names, in order of first appearance
 * @param pipeline stock's, less every other pass, for {@code opt -passes}
 */
public record Subsequence(List<String> passes, String pipeline) {
  /** Subsequences are named by letter. */
  private static final int LIMIT = 26;

  /** These run once, in stock's order, whatever the recipe. */
  private static final Set<String> LOWERING =
      Set.of(
          "always-inline",
          "coro-cleanup",
          "coro-early",
          "coro-elide",
          "coro-split",
          "elim-avail-extern",
          "lower-constant-intrinsics",
          "lower-expect",
          "rel-lookup-table-converter");

  /** Instrumentation, annotation, diagnostics and the management of analyses. */
  private static final Set<String> NOT_OPTIMISING =
      Set.of(
          "annotation-remarks",
          "annotation2metadata",
          "cg-profile",
          "ee-instrument",
          "forceattrs",
          "inject-tli-mappings",
          "invalidate",
          "recompute-globalsaa",
          "require",
          "transform-warning",
          "verify");

  /**
   * The first three are little tested outside their place in stock. Named in a pipeline, the last
   * would run in spite of -fno-slp-vectorize.
   */
  private static final Set<String> UNSAFE =
      Set.of("chr", "openmp-opt", "openmp-opt-cgscc", "slp-vectorizer");

  /** The vectoriser as under -fno-vectorize, so that it cannot override that flag. */
  private static final String VECTORISER =
      "loop-vectorize<interleave-forced-only;vectorize-forced-only>";

  /** Clusters the optimisations of opt's {@code default<level>}, where a level is such as O3. */
  public static List<Subsequence> find(String level, int count) throws IOException {
    Pipeline stock =
        Pipeline.stock(level)
            .rewriting(pass -> pass.startsWith("loop-vectorize<") ? VECTORISER : pass);
    PassGraph graph = new PassGraph(stock.names().stream().filter(Subsequence::isFree).toList());
    int most = Math.min(LIMIT, graph.passes());
    if (count < 1 || count > most) {
      throw new MilestoneException(
          "cannot make %d subsequences of %s; ask for 1 to %d".formatted(count, level, most));
    }
    return graph.clusters(count).stream()
        .map(passes -> new Subsequence(passes, stock.keeping(passes).toString()))
        .toList();
  }

  private static boolean isFree(String pass) {
    return !LOWERING.contains(pass) && !NOT_OPTIMISING.contains(pass) && !UNSAFE.contains(pass);
  }
}
