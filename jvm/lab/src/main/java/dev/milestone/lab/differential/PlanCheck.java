package dev.milestone.lab.differential;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.CandidateFault;
import dev.milestone.core.measure.CallSite;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.differential.Finding.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Tries random plans on one subject, all in one clang process, and reduces those that fail. */
final class PlanCheck implements AutoCloseable {
  /** A small program soon has no new object left to give. */
  private static final int REPEATS_WHEN_SPENT = 6;

  private static final int REPEAT_EVERY = 12;

  /** How many plans a unit gets is this over its instructions, so that all cost about the same. */
  private static final long INSTRUCTION_BUDGET = 250_000;

  private sealed interface Outcome {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared for equality.
  private record Built(byte[] object, Measurement measurement) implements Outcome {}

  private record Failed(Finding finding) implements Outcome {}

  private final List<String> command;
  private final Path emitted;
  private final Oracle oracle;
  private final Outcomes outcomes;
  private Compilation clang;

  PlanCheck(List<String> compile, Path folder, Oracle oracle, Outcomes outcomes)
      throws IOException {
    emitted = folder.resolve("emitted.o");
    command = new ArrayList<>(compile);
    command.addAll(List.of("-o", emitted.toString()));
    this.oracle = oracle;
    this.outcomes = outcomes;
    clang = Compilation.start(command);
  }

  long instructions() {
    return clang.facts().instructions();
  }

  /** Stops at the first finding. Otherwise the last plan is also carried out for real. */
  Optional<Finding> run(int mostPlans, boolean forSpeed, RandomGenerator random)
      throws IOException {
    RandomPlans plans;
    try {
      SizeScorer scorer = new SizeScorer(clang, Options.parse("scope=loop"));
      List<CallSite> calls =
          clang.attempt(clang.lower(Plan.STOCK, false, true), false)
                  instanceof Attempt.Measured stock
              ? stock.measurement().callSites()
              : List.of();
      plans = new RandomPlans(scorer, calls, random);
    } catch (Unmeasurable | CandidateFault failure) {
      return Optional.of(new Finding(Kind.CANDIDATE_FAULT, "with no recipe: " + failure));
    }
    if (!Arrays.equals(clang.lastObject(), Files.readAllBytes(oracle.stockObject()))) {
      return Optional.of(new Finding(Kind.INEXACT, "the empty plan does not give stock's object"));
    }
    long count = Math.min(mostPlans, Math.max(2, INSTRUCTION_BUDGET / (1 + instructions())));
    RandomProfiles profiles =
        new RandomProfiles(
            plans.scorer(), clang.facts().triple(), emitted.resolveSibling(""), random);
    SpeedPlans fast = new SpeedPlans(plans.scorer(), clang.outline(), random);
    for (int tried = 1, repeats = 0; ; tried++) {
      Plan plan = profiles.sometimesOn(forSpeed ? fast.next() : plans.next(), tried);
      Outcome outcome = build(plan);
      if (!(outcome instanceof Built built)) {
        return Optional.of(reduce(((Failed) outcome).finding(), plan));
      }
      boolean isNew = oracle.isNew(built.object());
      repeats = isNew ? 0 : repeats + 1;
      Optional<Finding> finding = isNew ? oracle.judge(built.object()) : Optional.empty();
      if (finding.isPresent() && finding.get().kind() == Kind.NO_LINK) {
        // The plugin turns down a candidate that needs a symbol which stock optimised away.
        if (plans.scorer().score(plan).objection() != null) {
          finding = Optional.empty();
        }
      } else if (isNew) {
        outcomes.randomPair(plan);
      }
      if (finding.isEmpty() && tried % REPEAT_EVERY == 0) {
        outcomes.repeated();
        finding = repeat(plan, built);
      }
      if (finding.isPresent()) {
        return Optional.of(reduce(finding.get(), plan));
      }
      if (tried >= count || repeats == REPEATS_WHEN_SPENT) {
        return emit(plan, built);
      }
    }
  }

  @Override
  public void close() {
    clang.close();
  }

  private Outcome build(Plan plan) throws IOException {
    try {
      Attempt attempt = clang.attempt(clang.lower(plan), false);
      return attempt instanceof Attempt.Measured measured
          ? new Built(clang.lastObject(), measured.measurement())
          : new Failed(new Finding(Kind.CANDIDATE_REFUSED, ((Attempt.Refused) attempt).reason()));
    } catch (CandidateFault | MilestoneException fault) {
      clang.close();
      clang = Compilation.start(command);
      return new Failed(new Finding(Kind.CANDIDATE_FAULT, String.valueOf(fault.getMessage())));
    }
  }

  private Optional<Finding> repeat(Plan plan, Built first) throws IOException {
    return build(plan) instanceof Built second && Arrays.equals(first.object(), second.object())
        ? Optional.empty()
        : Optional.of(new Finding(Kind.NOT_REPEATABLE, "two attempts in one process differ"));
  }

  /** Tries several times, since what depends on addresses may come out the same by chance. */
  private boolean varies(Plan plan, Built first) throws IOException {
    for (int tries = 0; tries < 4; tries++) {
      if (repeat(plan, first).isPresent()) {
        return true;
      }
    }
    return false;
  }

  private Optional<Finding> emit(Plan plan, Built scored) throws IOException {
    outcomes.emitted();
    return emitsOtherwise(plan, scored)
        ? Optional.of(reduce(new Finding(Kind.INEXACT, "the real compile differs"), plan))
        : Optional.empty();
  }

  private boolean emitsOtherwise(Plan plan, Built scored) throws IOException {
    clang.finish(plan);
    return !Arrays.equals(scored.object(), Files.readAllBytes(emitted))
        || ObjectSize.of(emitted).total() != scored.measurement().bytes();
  }

  private Finding reduce(Finding finding, Plan plan) throws IOException {
    if (finding.kind() == Kind.WRONG_RESULT && oracle.isUnstable()) {
      return new Finding(Kind.UNSTABLE, finding.detail());
    }
    Plan reduced = PlanReduction.reduce(plan, smaller -> shows(finding.kind(), smaller));
    return new Finding(finding.kind(), finding.detail(), reduced);
  }

  private boolean shows(Kind kind, Plan plan) throws IOException {
    if (kind == Kind.INEXACT) {
      clang.close();
      clang = Compilation.start(command);
    }
    Outcome outcome = build(plan);
    if (!(outcome instanceof Built built)) {
      return ((Failed) outcome).finding().kind() == kind;
    }
    return switch (kind) {
      case INEXACT -> emitsOtherwise(plan, built);
      case NOT_REPEATABLE -> varies(plan, built);
      default -> oracle.judge(built.object()).filter(found -> found.kind() == kind).isPresent();
    };
  }
}
