package dev.milestone.lab.run;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A counter of energy that only rises. */
public interface Meter {
  /**
   * The user's meter if there is a command, else RAPL if the machine has it.
   *
   * @throws IOException if RAPL is there but cannot be read
   */
  static Optional<Meter> find(Path folder, @Nullable String command, Path powercap)
      throws IOException {
    return command == null
        ? RaplMeter.open(powercap)
        : Optional.of(new CommandMeter(new Shell(folder), command));
  }

  EnergySource source();

  /** Joules since some fixed time. */
  double read() throws IOException;

  /** Called twice a second during a run, for a counter that wraps. */
  default void follow() {}
}
