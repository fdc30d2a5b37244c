package dev.milestone.core.search;

/** The plan that a search for size settled on, and the scorer that measured it. */
public record Outcome(SizeScorer scorer, Score score) {
  /** A search that costs nothing until it is asked for. */
  public interface Source {
    Outcome search() throws Unmeasurable;
  }
}
