package dev.milestone.lab.tune;

import dev.milestone.core.goal.Figures;

/** Tells whoever waits how a tuning run is going. */
public interface Progress {
  /** A stage without trials begins, such as building stock. */
  void stage(String words);

  /** A trial has ended. The share that is spent goes from 0 to 1. */
  void show(double spent, int trials, Figures best, Figures stock);
}
