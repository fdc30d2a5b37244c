package dev.milestone.core.forecast;

import dev.milestone.core.features.FunctionState;
import dev.milestone.core.graph.Cdfg;

/**
 * A function as stock compiled it: all that the predictor and the policy see.
 *
 * @param index its place among the graph's functions
 * @param bytes its code, unwind entry and tables
 */
public record Situation(Cdfg graph, int index, FunctionState stock, int bytes) {
  public String name() {
    return graph.functions().get(index).name();
  }
}
