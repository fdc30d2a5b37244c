package dev.milestone.inference.silence;

/** The levels that ONNX Runtime names. */
public enum Level {
  FINE,
  WARNING,
  SEVERE
}
