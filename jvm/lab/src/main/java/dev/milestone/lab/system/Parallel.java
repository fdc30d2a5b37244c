package dev.milestone.lab.system;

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

  /**
   * Starts the jobs in order. The first failure is thrown at once: jobs not yet begun never are,
   * and those under way are interrupted.
   */
  public static <T> void forEach(int threads, List<T> items, Job<T> job) {
    ExecutorService workers = Executors.newFixedThreadPool(threads);
    CompletableFuture<Void> failed = new CompletableFuture<>();
    try {
      CompletableFuture<?>[] all =
          items.stream()
              .map(item -> CompletableFuture.runAsync(() -> run(job, item, failed), workers))
              .toArray(CompletableFuture<?>[]::new);
      CompletableFuture.anyOf(failed, CompletableFuture.allOf(all)).join();
      failed.getNow(null);
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    } finally {
      workers.shutdownNow();
    }
  }

  private static <T> void run(Job<T> job, T item, CompletableFuture<Void> failed) {
    try {
      if (!failed.isDone()) {
        job.run(item);
      }
    } catch (IOException failure) {
      failed.completeExceptionally(new UncheckedIOException(failure));
    } catch (RuntimeException | Error failure) {
      failed.completeExceptionally(failure);
    }
  }
}
