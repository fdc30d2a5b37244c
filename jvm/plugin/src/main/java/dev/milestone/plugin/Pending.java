package dev.milestone.plugin;

import dev.milestone.core.options.Options;
import org.jspecify.annotations.Nullable;

/**
 * Models that load on a second thread while stock is measured, if the options allow one. It stands
 * in for a FutureTask, whose classes take longer to load than the models' files do.
 */
abstract class Pending<T> implements Runnable {
  private final Thread thread = new Thread(this, "milestone-models");
  private @Nullable T value;
  private @Nullable Throwable failure;

  abstract T load();

  final void start(Options options) {
    if (options.threads() > 1) {
      thread.start();
    } else {
      run();
    }
  }

  @Override
  public final void run() {
    try {
      value = load();
    } catch (RuntimeException | Error thrown) {
      failure = thrown;
    }
  }

  /** Null if loading failed. The compiler must not exit while a library is half loaded. */
  final @Nullable T await() {
    try {
      thread.join();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(interrupted);
    }
    return value;
  }

  /** Waits, and throws whatever loading threw. */
  final T get() {
    T loaded = await();
    if (loaded == null) {
      throw failure instanceof RuntimeException cause ? cause : new IllegalStateException(failure);
    }
    return loaded;
  }
}
