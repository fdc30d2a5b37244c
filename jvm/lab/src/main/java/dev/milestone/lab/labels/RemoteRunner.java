package dev.milestone.lab.labels;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Runs tasks on other machines, which need neither the sources nor any header. */
public final class RemoteRunner extends TaskRunner {
  private final Semaphore preprocessors;
  private final BiFunction<String, byte[], byte[]> cluster;

  /**
   * The cluster is given in the JDK's types, since its classes have a loader of their own.
   *
   * @param threads how many units this machine preprocesses at a time
   * @param cluster given a unit's name and a parcel, has {@link Parcel#answer} called somewhere,
   *     and returns one answer. It throws {@link CompletionException} if this parcel keeps failing,
   *     and {@link RejectedExecutionException} if no more should be sent.
   */
  public RemoteRunner(int width, int threads, BiFunction<String, byte[], byte[]> cluster) {
    super(width);
    this.preprocessors = new Semaphore(threads, true);
    this.cluster = cluster;
  }

  @Override
  void run(Unit unit, LabelTask task, Consumer<Observation> observer) throws IOException {
    byte[] answer;
    try {
      answer = cluster.apply(unit.id(), pack(unit, task));
    } catch (CompletionException | MilestoneException failure) {
      throw new Abandoned(failure);
    } catch (RejectedExecutionException refusal) {
      throw new MilestoneException(String.valueOf(refusal.getMessage()), refusal);
    }
    Parcel.observations(answer).forEach(observer);
  }

  private byte[] pack(Unit unit, LabelTask task) throws IOException {
    preprocessors.acquireUninterruptibly();
    try {
      return Parcel.pack(unit, task);
    } finally {
      preprocessors.release();
    }
  }
}
