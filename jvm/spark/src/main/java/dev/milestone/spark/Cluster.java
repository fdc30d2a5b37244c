package dev.milestone.spark;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.LongAdder;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * Runs each task as a Spark job of its own. So its answer comes back as soon as it is ready, Spark
 * gives one answer however many attempts it made, and a task that fails takes no other with it.
 */
final class Cluster implements AutoCloseable {
  private final SparkConf conf;
  private final Installed driver;
  private final LongAdder tasks = new LongAdder();
  private final LongAdder retried = new LongAdder();
  private final Set<String> executors = ConcurrentHashMap.newKeySet();
  private @Nullable JavaSparkContext context;

  /** Why no task may be sent any more. */
  private @Nullable String end;

  Cluster(SparkConf conf, Installed driver) {
    this.conf = conf;
    this.driver = driver;
  }

  /**
   * Waits for a parcel's answer. Any number of threads may.
   *
   * @throws CompletionException if Spark has given this task up
   * @throws RejectedExecutionException if an executor is refused, or the cluster is gone
   */
  byte[] run(String unit, byte[] parcel) {
    JavaSparkContext spark = context();
    spark.setJobDescription(unit);
    spark.setInterruptOnCancel(true);
    Errand errand = new Errand(driver.home().toString(), driver.fingerprint(), parcel);
    Errand.Reply reply;
    try {
      // In the closure the parcel would be broadcast, and stay on the executor after its task.
      byte[] bytes =
          spark
              .parallelize(List.of(SerializationUtils.serialize(errand)), 1)
              .map(Errand::run)
              .collect()
              .get(0);
      reply = (Errand.Reply) Errand.read(bytes);
    } catch (Exception failure) { // Scala throws SparkException without declaring it.
      if (spark.sc().isStopped()) {
        throw new RejectedExecutionException(
            "Spark has stopped: " + describe(failure) + "; submit the job again to resume",
            failure);
      }
      throw new CompletionException(describe(failure), failure);
    }
    if (reply.refusal() != null) {
      throw new RejectedExecutionException(reply.refusal());
    }
    tasks.increment();
    retried.add(reply.attempt() > 0 ? 1 : 0);
    executors.add(reply.executor());
    return reply.answer();
  }

  /** Spark's own message goes on with two stack traces. */
  private static String describe(Exception failure) {
    return failure.getCause() instanceof CompletionException ours
        ? "it failed on every attempt, last on " + ours.getMessage()
        : String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }

  /** Started by the first task, so that a wrong option or a finished campaign takes no executor. */
  private synchronized JavaSparkContext context() {
    if (context == null && end == null) {
      try {
        context = new JavaSparkContext(conf);
      } catch (Exception failure) {
        end = "Spark cannot start: " + describe(failure) + "; check the options of spark-submit";
      }
    }
    if (context == null) {
      throw new RejectedExecutionException(end);
    }
    return context;
  }

  @Override
  public synchronized void close() {
    end = "the campaign has ended";
    if (context != null) {
      context.stop();
      context = null;
      System.err.printf(
          "milestone: %d tasks on %d executors, %d retried%n",
          tasks.sum(), executors.size(), retried.sum());
    }
  }
}
