package dev.milestone.plugin;

import dev.milestone.core.Installation;
import dev.milestone.core.options.Options;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.inference.Policy;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** The policy, loaded on a second thread while stock is measured, if the options allow one. */
final class PendingPolicy implements AutoCloseable {
  private record Loading(Path folder) implements Callable<Policy> {
    @Override
    public Policy call() {
      return Policy.load(folder);
    }
  }

  private final Options options;
  private final FutureTask<Policy> task;
  private boolean failed;

  PendingPolicy(Options options) {
    this.options = options;
    Path folder = options.models() == null ? Installation.current().models() : options.models();
    task = new FutureTask<>(new Loading(folder));
    if (options.threads() > 1) {
      new Thread(task, "milestone-models").start();
    } else {
      task.run();
    }
  }

  /** Runs the search that the options ask for, once the policy is loaded. */
  Score search(SizeScorer scorer) {
    return get().search(scorer, options);
  }

  /** Waits for the policy, and throws whatever loading it threw. */
  private Policy get() {
    try {
      return task.get();
    } catch (ExecutionException failure) {
      failed = true;
      throw failure.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(failure.getCause());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(interrupted);
    }
  }

  /** The compiler must not exit while a library is half loaded, so this waits too. */
  @Override
  public void close() {
    if (!failed) {
      get().close();
    }
  }
}
