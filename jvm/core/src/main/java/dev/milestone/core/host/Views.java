package dev.milestone.core.host;

/** What an attempt is to yield beside its measurement. Each costs time. */
public record Views(boolean graph, boolean states, boolean cycles) {
  public static final Views NONE = new Views(false, false, false);
}
