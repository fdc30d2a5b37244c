package dev.milestone.lab.run;

import java.io.IOException;

/** A counter of energy that only rises. */
interface Meter {
  EnergySource source();

  /** Joules since some fixed time. */
  double read() throws IOException;

  /** Called twice a second during a run, for a counter that wraps. */
  default void follow() {}
}
