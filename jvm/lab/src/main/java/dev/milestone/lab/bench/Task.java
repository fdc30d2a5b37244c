package dev.milestone.lab.bench;

import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.system.Parallel;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Work for one core.
 *
 * @param weight the bytes of source involved, which is all that is known of its length beforehand
 */
record Task(long weight, Work work) {
  private static final int PROGRESS_LINES = 10;

  interface Work {
    void run() throws IOException;
  }

  static Task on(List<Unit> units, Work work) {
    return new Task(units.stream().mapToLong(unit -> unit.source().toFile().length()).sum(), work);
  }

  /** Starts the heaviest first, so that no core waits at the end for another's long task. */
  static void runAll(String name, List<Task> tasks, int threads, Consumer<String> progress) {
    AtomicInteger finished = new AtomicInteger();
    int stride = Math.max(PROGRESS_LINES, tasks.size() / PROGRESS_LINES);
    Parallel.forEach(
        threads,
        tasks.stream().sorted(Comparator.comparingLong(Task::weight).reversed()).toList(),
        task -> {
          task.work().run();
          int count = finished.incrementAndGet();
          if (count % stride == 0 || count == tasks.size()) {
            progress.accept(name + ": " + count + " of " + tasks.size());
          }
        });
  }
}
