package dev.milestone.core.host;

/**
 * What an attempt is to yield beside its measurement. Each costs time.
 *
 * @param ir2vec whether the states are to hold the weights of IR2Vec's entities
 */
public record Views(boolean graph, boolean states, boolean cycles, boolean ir2vec) {
  public static final Views NONE = new Views(false, false, false);

  public Views(boolean graph, boolean states, boolean cycles) {
    this(graph, states, cycles, false);
  }
}
