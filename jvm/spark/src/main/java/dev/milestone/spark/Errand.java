package dev.milestone.spark;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/**
 * What an executor is sent. It and its reply travel as bytes, since Kryo, which a cluster may be
 * set to use, cannot write records.
 *
 * @param home where the driver's Milestone lies, and the executor's unless it has MILESTONE_HOME
 * @param fingerprint the driver's
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Errand(String home, Fingerprint fingerprint, byte[] parcel) implements Serializable {
  /** The answer, or else why this executor may give none. Attempts count from 0. */
  record Reply(String executor, int attempt, @Nullable String refusal, byte[] answer)
      implements Serializable {}

  static byte[] run(byte[] errand) throws IOException, ClassNotFoundException {
    return SerializationUtils.serialize(((Errand) read(errand)).reply());
  }

  /** A stream finds classes through its caller's loader, and Commons' does not see this jar. */
  static Object read(byte[] bytes) throws IOException, ClassNotFoundException {
    return new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
  }

  private Reply reply() {
    SparkEnv spark = SparkEnv.get();
    String executor =
        "executor " + spark.executorId() + " on " + spark.blockManager().blockManagerId().host();
    int attempt = TaskContext.get().attemptNumber();
    Installed milestone =
        Installed.at(Path.of(System.getenv().getOrDefault("MILESTONE_HOME", home)));
    String difference = milestone.fingerprint().differenceFrom(fingerprint);
    if (difference != null) {
      // A reply rather than a failure, which Spark would retry, and might hide by succeeding.
      String refusal =
          ("%s is refused, since its labels could differ: %s; give it the driver's clang, and the"
                  + " driver's Milestone in %s or wherever its MILESTONE_HOME says")
              .formatted(executor, difference, milestone.home());
      return new Reply(executor, attempt, refusal, new byte[0]);
    }
    try {
      return new Reply(executor, attempt, null, milestone.answer(parcel));
    } catch (CompletionException failure) {
      // Spark could not read the cause on the driver, as it cannot see Milestone's classes.
      throw new CompletionException(executor + ": " + failure.getMessage(), null);
    }
  }
}
