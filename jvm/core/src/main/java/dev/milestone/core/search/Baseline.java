package dev.milestone.core.search;

import dev.milestone.core.graph.Cdfg;

/**
 * The module as the policy sees it: optimised for size with no recipe, which under -Oz is stock.
 * The arrays follow the graph's functions.
 *
 * @param facts see {@link StockFacts}
 * @param functionBytes 0 for a function that gets no recipe
 */
@SuppressWarnings("ArrayRecordComponent") // Baselines are never compared for equality.
public record Baseline(Cdfg graph, float[][] facts, int[] functionBytes) {}
