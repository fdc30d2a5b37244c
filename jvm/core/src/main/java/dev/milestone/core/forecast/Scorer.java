package dev.milestone.core.forecast;

import java.util.List;

/** Predicts the time of candidates that have been compiled. */
public interface Scorer {
  /** A forecast of time for each, in order. */
  List<Forecast> score(List<Sighting> candidates);
}
