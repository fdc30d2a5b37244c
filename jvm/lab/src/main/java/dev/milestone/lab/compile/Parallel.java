package dev.milestone.lab.compile;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs jobs that wait on other processes, a fixed number at a time. */
public final class Parallel {
  /** Work on one item. */
  public interface Job<T> {
    void run(T item) throws IOException;
  }

  private Parallel() {}

  /** Starts the jobs in order. The first failure is thrown, and the jobs not yet begun are not. */
  public static <T> void forEach(int threads, List<T> items, Job<T> job) {
    ExecutorService workers = Executors.newFixedThreadPool(threads);
    try {
      items.stream()
          .map(item -> CompletableFuture.runAsync(() -> run(job, item), workers))
          .toList()
          .forEach(CompletableFuture::join);
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    } finally {
      workers.shutdownNow();
    }
  }

  private static <T> void run(Job<T> job, T item) {
    try {
      job.run(item);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
