package dev.milestone.core.graph;

/**
 * A function that the module defines.
 *
 * @param firstNode its entry instruction
 * @param endNode one past its last instruction
 * @param traits the masks of its {@link FunctionTrait}s
 * @param callers the direct calls of it in the module
 */
public record GraphFunction(
    String name, int firstNode, int endNode, int traits, int arguments, int callers) {
  public int nodes() {
    return endNode - firstNode;
  }

  public boolean has(FunctionTrait trait) {
    return (traits & trait.mask()) != 0;
  }
}
