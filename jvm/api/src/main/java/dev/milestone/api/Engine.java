package dev.milestone.api;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.Insight;
import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.forecast.GoalSearch;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Views;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.GoalActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.PlanFile;
import dev.milestone.core.recording.PlanReader;
import dev.milestone.core.search.Limits;
import dev.milestone.core.search.StockRule;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.inference.forecast.Scorers;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.compile.Resident;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A program's waiting compiler, its limits and its models. Threads take turns. */
final class Engine implements AutoCloseable {

  private final Source source;
  private final Options options;
  private final Views observed;
  private final Resident compiler;
  private final Limits limits;
  private final byte[] stockObject;
  private @Nullable String fingerprint;
  private @Nullable Adviser adviser;
  private @Nullable GoalSearch forecaster;
  private volatile boolean closed;

  /** Starts clang and measures stock. */
  Engine(Source source, Options options) {
    this.source = source;
    this.options = options;
    // Only a user's own IR2Score may read IR2Vec.
    observed = new Views(true, true, false, options.models() != null);
    compiler = new Resident(this::start);
    try {
      fingerprint = compiler.code().module();
      limits = measureStock();
      stockObject = compiler.lastObject();
    } catch (RuntimeException failure) {
      compiler.close();
      throw failure;
    }
  }

  /** After a crash clang reads the source again, and must find the same code. */
  private Compilation start() {
    Compilation clang = source.start();
    if (fingerprint != null && !fingerprint.equals(clang.code().module())) {
      clang.close();
      throw changed();
    }
    return clang;
  }

  MilestoneException changed() {
    return new MilestoneException(
        source.file() + " has changed since it was opened; open it again");
  }

  private Limits measureStock() {
    compiler.facts().annotations().check();
    String reason = StockRule.reason(compiler).orElse(null);
    try {
      if (reason == null) {
        return new Limits(compiler, options, observed, goal().isSizeAlone());
      }
    } catch (Unmeasurable unmeasurable) {
      reason = unmeasurable.getMessage();
    }
    String wayOut =
        StockRule.ALL_OPTNONE.equals(reason)
            ? "emit the IR with `" + Source.EMIT_IR + "`"
            : "give another file or other flags";
    throw new MilestoneException(
        source.file() + " can only be compiled as stock: " + reason + "; " + wayOut);
  }

  Source source() {
    return source;
  }

  Goal goal() {
    return options.goal(compiler.sizeLevel());
  }

  Limits limits() {
    return limits;
  }

  long stockBytes() {
    return limits.stock().bytes();
  }

  Candidate stock() {
    Attempt.Measured views =
        new Attempt.Measured(new byte[0], limits.baseline().graph(), limits.insight());
    Candidate.Outcome outcome = new Candidate.Outcome(limits.stock(), stockObject, null, views);
    return new Candidate(this, options, Plan.STOCK, outcome, List.of());
  }

  /** A compiler that fails to answer is replaced by the next call. */
  synchronized <T> T ask(Function<Resident, T> question) {
    requireOpen();
    try {
      return question.apply(compiler);
    } catch (MilestoneException failure) {
      compiler.close();
      throw failure;
    }
  }

  /** Compiles a plan that is within the fences, and holds the object to the limits. */
  Candidate judge(Plan plan, boolean observes, List<String> warnings) {
    return new Candidate(this, options, plan, ask(host -> compile(plan, observes, true)), warnings);
  }

  /** Compiles a plan that the plugin has held to the limits of these options. */
  Candidate adopt(Plan plan, Options chosenUnder, List<String> warnings) {
    return new Candidate(
        this, chosenUnder, plan, ask(host -> compile(plan, false, false)), warnings);
  }

  private Candidate.Outcome compile(Plan plan, boolean observes, boolean judges) {
    Attempt attempt = compiler.attempt(compiler.lower(plan), observes ? observed : Views.NONE);
    if (!(attempt instanceof Attempt.Measured measured)) {
      return new Candidate.Outcome(null, new byte[0], ((Attempt.Refused) attempt).reason(), null);
    }
    Measurement object = measured.measurement();
    String objection = judges ? limits.compare(object).objection().orElse(null) : null;
    return objection == null
        ? new Candidate.Outcome(object, compiler.lastObject(), null, observes ? measured : null)
        : new Candidate.Outcome(object, new byte[0], objection, null);
  }

  /** The graph and the features of a plan that gave an object before. */
  Attempt.Measured views(Plan plan) {
    Attempt attempt = ask(host -> host.attempt(host.lower(plan), observed));
    if (attempt instanceof Attempt.Refused refused) {
      throw new MilestoneException(
          "cannot compile " + source.file() + " once more (" + refused.reason() + "); ask again");
    }
    return (Attempt.Measured) attempt;
  }

  synchronized Optional<Forecast> predictTime(Insight insight, byte[] object) {
    requireOpen();
    if (compiler.sizeLevel() > 0) {
      return Optional.empty();
    }
    if (adviser == null) {
      adviser = Adviser.loadOrShipped(options.models());
    }
    if (!adviser.knows(compiler.facts().triple())) {
      return Optional.empty();
    }
    if (Arrays.equals(object, stockObject)) {
      return Optional.of(new Forecast(1, 0));
    }
    try {
      forecaster = forecaster == null ? new GoalSearch(compiler, options, adviser) : forecaster;
    } catch (Unmeasurable crash) {
      throw new MilestoneException(
          source.file() + ": " + crash.getMessage() + "; ask again", crash);
    }
    return Optional.ofNullable(forecaster.time(insight, adviser.scorer(Scorers.IR2SCORE)));
  }

  /** Needs no running compiler. */
  void writePlan(Path path, Plan plan, long bytes, Options chosenUnder) throws IOException {
    Goal goal = chosenUnder.goal(compiler.sizeLevel());
    // What annotations ask for comes before the promise of size.
    boolean meetsAnnotations =
        plan.module().actions().contains(GoalActions.APART)
            && !compiler.facts().annotations().objectives().isEmpty();
    if (goal.objective().isSize() && bytes > stockBytes() && !meetsAnnotations) {
      throw new MilestoneException(
          "the plan for %s gives %d bytes and stock %d, which objective=size does not allow;"
                  .formatted(source.file(), bytes, stockBytes())
              + " write a smaller candidate, or open the program with objective=speed");
    }
    File file = path.toAbsolutePath().toFile();
    if (file.isFile() && file.length() > 0) {
      // Fails on anything but a plan of a known version, which is then left as it is.
      PlanReader.read(file, null);
    }
    Anchor anchor = new Anchor(file.getParentFile());
    new PlanFile(
            List.of(
                compiler.entry(anchor, chosenUnder, goal.objective(), plan, bytes, stockBytes())))
        .write(file);
  }

  void requireOpen() {
    if (closed) {
      throw new MilestoneException("the program " + source.file() + " is closed; open it again");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    compiler.close();
    if (adviser != null) {
      adviser.close();
      adviser = null;
    }
  }
}
