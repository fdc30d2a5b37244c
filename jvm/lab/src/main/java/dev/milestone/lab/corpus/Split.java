package dev.milestone.lab.corpus;

import java.util.Locale;

/** What a project may be used for. Projects of different splits share no code. */
public enum Split {
  /** Models learn from it. */
  TRAIN,
  /** Models and settings are chosen on it. */
  VALIDATION,
  /** It is only ever reported. */
  TEST;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
