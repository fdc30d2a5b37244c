package dev.milestone.lab.tune;

import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.graph.NodeField;
import dev.milestone.core.graph.NodeTrait;
import dev.milestone.core.search.Baseline;

/**
 * What the loops of one of stock's functions look like. Each level of nesting is guessed to run
 * eight times.
 *
 * @param work the instructions that one call executes, by that guess
 * @param straightWork those of them in loops whose body has no branch, as in numeric code
 */
record Loops(int count, double work, double straightWork) {
  static final Loops NONE = new Loops(0, 0, 0);

  private static final int TRIPS = 8;
  private static final int DEEPEST = 3;

  static Loops of(Baseline baseline, String name) {
    Cdfg graph = baseline.graph();
    Loops loops = NONE;
    for (int index = 0; index < graph.functions().size(); index++) {
      GraphFunction function = graph.functions().get(index);
      if (function.name().equals(name)) {
        loops = new Loops(baseline.loops(index), 0, 0);
        for (int node = function.firstNode(); node < function.endNode(); node++) {
          double runs = Math.pow(TRIPS, Math.min(graph.field(node, NodeField.LOOP_DEPTH), DEEPEST));
          loops =
              loops.plus(new Loops(0, runs, graph.has(node, NodeTrait.IN_LOOP_HEADER) ? runs : 0));
        }
      }
    }
    return loops;
  }

  Loops plus(Loops other) {
    return new Loops(count + other.count, work + other.work, straightWork + other.straightWork);
  }
}
