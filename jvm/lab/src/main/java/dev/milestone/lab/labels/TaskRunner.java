package dev.milestone.lab.labels;

import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.util.function.Consumer;

/** Where a campaign's tasks run. This one runs each on the caller's thread. */
public sealed class TaskRunner permits RemoteRunner {
  /** A task failed as often as it was tried. The other tasks can go on. */
  static final class Abandoned extends RuntimeException {
    private static final long serialVersionUID = 1;

    Abandoned(RuntimeException cause) {
      super(cause.getMessage(), cause);
    }
  }

  private final int width;

  public TaskRunner(int width) {
    this.width = width;
  }

  /** How many tasks may be under way at once. */
  final int width() {
    return width;
  }

  /** Returns when the task has ended, and the observer has had each observation once, in order. */
  void run(Unit unit, LabelTask task, Consumer<Observation> observer) throws IOException {
    task.run(unit.id(), unit.command(), observer);
  }
}
