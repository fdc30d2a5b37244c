package dev.milestone.inference;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnxruntime.OrtException;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.outside.ModelFile;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Bounds each use of a user's model. ONNX Runtime cannot be stopped within an operator, so the work
 * has a thread of its own, which is left behind when the model is refused.
 */
final class ModelWatch {
  private static final int PULSE_MILLISECONDS = 20;
  private static final long PAGE_BYTES = 4096;
  private static final long STACK_BYTES = 8 << 20;

  interface Work<T> {
    T run() throws OrtException;
  }

  private final ModelFile file;
  private final Duration mostTime;
  private final long mostMegabytes;
  private boolean isBusy;

  ModelWatch(ModelFile file, Duration mostTime, long mostMegabytes) {
    this.file = file;
    this.mostTime = mostTime;
    this.mostMegabytes = mostMegabytes;
  }

  /** Whether work was left behind. What it uses must not be freed. */
  boolean isBusy() {
    return isBusy;
  }

  <T> T run(Work<T> work) throws OrtException {
    long start = System.nanoTime();
    long resident = residentBytes();
    FutureTask<T> task = new FutureTask<>(work::run);
    Thread thread = new Thread(null, task, "outside model", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    isBusy = true;
    while (System.nanoTime() - start < mostTime.toNanos()) {
      try {
        T result = task.get(PULSE_MILLISECONDS, TimeUnit.MILLISECONDS);
        isBusy = false;
        return result;
      } catch (TimeoutException stillAtWork) {
        if (residentBytes() - resident > mostMegabytes << 20) {
          throw file.refusal("a need of at most " + mostMegabytes + " MiB", "that it takes more");
        }
      } catch (ExecutionException failure) {
        isBusy = false;
        if (failure.getCause() instanceof OrtException cause) {
          throw cause;
        }
        throw new IllegalStateException("cannot run " + file.path(), failure);
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
        throw new MilestoneException("interrupted while waiting for " + file.path(), interrupted);
      }
    }
    throw file.refusal("an answer within " + mostTime.toSeconds() + " s", "none by then");
  }

  /** Not through Files, whose channels open sockets as they load. */
  private static long residentBytes() {
    try (InputStream in = new FileInputStream("/proc/self/statm")) {
      return PAGE_BYTES * Long.parseLong(new String(in.readAllBytes(), UTF_8).split(" ", 3)[1]);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
