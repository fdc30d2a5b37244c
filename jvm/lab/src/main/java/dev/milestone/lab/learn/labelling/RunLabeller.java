package dev.milestone.lab.learn.labelling;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.learn.Dossier;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.lab.learn.Subject;
import dev.milestone.lab.learn.workloads.Workload;
import dev.milestone.lab.system.Parallel;
import dev.milestone.lab.system.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Labels the hot functions of workloads with their time, size and energy under recipes. What the
 * store holds is not measured again, so a campaign that was killed resumes. Several processes may
 * fill one store, each with workloads of its own.
 */
public final class RunLabeller {
  private static final double TICKS_PER_SECOND = 100;

  /**
   * What a campaign came to.
   *
   * @param failures the builds that did not behave as stock's
   * @param errors for each workload that could not be labelled, why
   * @param isComplete false if the time was up first
   */
  public record Outcome(int labels, int failures, List<String> errors, boolean isComplete) {}

  private interface Work {
    void on(Workload workload, Dossier dossier, Rig rig) throws IOException;
  }

  private final SpecimenStore store;
  private final LabelSettings settings;
  private double charged;
  private volatile boolean isCutShort;

  public RunLabeller(SpecimenStore store, LabelSettings settings) {
    this.store = store;
    this.settings = settings;
  }

  public Outcome measure(List<Workload> workloads, Syllabus syllabus) {
    Instant deadline = Instant.now().plus(settings.limit());
    AtomicInteger labels = new AtomicInteger();
    AtomicInteger failures = new AtomicInteger();
    charged = coreSeconds();
    isCutShort = false;
    boolean hasMeter = settings.runs(Path.of("."), List.of()).hasMeter();
    List<String> errors =
        forEach(
            hasMeter ? 1 : settings.threads(),
            true,
            workloads,
            workload -> goesOn(syllabus.round(), deadline),
            (workload, dossier, rig) -> {
              Sitting sitting = new Sitting(workload, dossier, rig, settings);
              try {
                sitting.measure(syllabus, () -> goesOn(syllabus.round(), deadline));
              } finally {
                labels.addAndGet(sitting.labels());
                failures.addAndGet(sitting.failures());
              }
            });
    charge(syllabus.round());
    return new Outcome(labels.get(), failures.get(), errors, !isCutShort);
  }

  /**
   * Gets back the graphs and states that stored workloads lack, after an import or a change of the
   * features. Returns the errors, as {@link Outcome} does.
   *
   * @param withCandidates whether every label's plan is compiled again too
   */
  public List<String> restore(List<Workload> workloads, boolean withCandidates) {
    return forEach(
        settings.threads(),
        false,
        workloads,
        workload -> {
          Dossier dossier = store.dossier(workload.name());
          return dossier.cover().isPresent() && (withCandidates || !dossier.isDescribed());
        },
        (workload, dossier, rig) -> {
          Consumer<String> warnings =
              text -> settings.log().accept("milestone: warning: " + workload.name() + ": " + text);
          if (!dossier.isDescribed() || !dossier.hasIr2Vec()) {
            for (Subject subject : Restoration.stale(dossier, rig)) {
              warnings.accept(
                  subject.function()
                      + " has other code than when it was measured, and loses its labels");
              dossier.forget(subject);
            }
            Restoration.describe(dossier, rig);
          }
          if (withCandidates) {
            Restoration.candidates(workload, dossier, rig, warnings);
          }
          settings.log().accept(workload.name() + ": restored");
        });
  }

  /** One workload's error does not cost the others their turn. */
  private List<String> forEach(
      int threads,
      boolean takesCycles,
      List<Workload> workloads,
      Predicate<Workload> wanted,
      Work work) {
    List<String> errors = Collections.synchronizedList(new ArrayList<>());
    Parallel.forEach(
        threads,
        workloads,
        workload -> {
          if (!wanted.test(workload)) {
            return;
          }
          try (Scratch scratch = Scratch.create();
              Rig rig =
                  new Rig(
                      workload.sources().prepare(scratch.path()),
                      takesCycles && workload.takesCycles(),
                      scratch.path(),
                      settings.objects())) {
            work.on(workload, store.dossier(workload.name()), rig);
          } catch (MilestoneException failure) {
            String error = workload.name() + ": " + failure.getMessage();
            settings.log().accept("milestone: error: " + error);
            errors.add(error);
          }
        });
    return List.copyOf(errors);
  }

  private boolean goesOn(int round, Instant deadline) {
    charge(round);
    if (Instant.now().isAfter(deadline)) {
      isCutShort = true;
    }
    return !isCutShort;
  }

  private synchronized void charge(int round) {
    double now = coreSeconds();
    store.ledger().spend(round, now - charged);
    charged = now;
  }

  /** The CPU time of this process, and of the children that have ended. */
  private static double coreSeconds() {
    try {
      String status = Files.readString(Path.of("/proc/self/stat"));
      String[] fields = status.substring(status.lastIndexOf(')') + 2).split(" ", -1);
      return Arrays.stream(fields, 11, 15).mapToLong(Long::parseLong).sum() / TICKS_PER_SECOND;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
