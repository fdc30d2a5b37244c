package dev.milestone.api;

import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A plan, and what the module came to under it. Threads may share one.
 *
 * <p>A candidate with an {@link #objection} gives out no object, plan file, graph, features or
 * prediction. Those last three need the program open, and may compile the plan once more; all else
 * outlives the program.
 */
public final class Candidate {
  /** What a compile gave. Only an object that keeps the limits is kept. */
  @SuppressWarnings("ArrayRecordComponent") // The object is only ever copied out.
  record Outcome(
      @Nullable Measurement measurement,
      byte[] object,
      @Nullable String objection,
      Attempt.@Nullable Measured views) {}

  private final Engine engine;
  private final Options options;
  private final Plan plan;
  private final Outcome outcome;
  private final List<String> warnings;
  private volatile Attempt.@Nullable Measured views;

  Candidate(Engine engine, Options options, Plan plan, Outcome outcome, List<String> warnings) {
    this.engine = engine;
    this.options = options;
    this.plan = plan;
    this.outcome = outcome;
    this.warnings = List.copyOf(warnings);
    views = outcome.views();
  }

  /**
   * The plan that was compiled: the one asked for, less what {@link #warnings} says was dropped.
   */
  public Plan plan() {
    return plan;
  }

  /** The object's text plus data, measured. {@link Long#MAX_VALUE} if no object came out. */
  public long bytes() {
    return outcome.measurement() == null ? Long.MAX_VALUE : outcome.measurement().bytes();
  }

  /** The same of stock's object. */
  public long stockBytes() {
    return engine.stockBytes();
  }

  /**
   * The measured code and unwind entry of each function, with an estimate of its tables, by name.
   * Empty if no object came out.
   */
  public Map<String, Integer> functionBytes() {
    Map<String, Integer> bytes = new TreeMap<>();
    if (outcome.measurement() != null) {
      outcome.measurement().functions().forEach((name, each) -> bytes.put(name, each.bytes()));
    }
    return bytes;
  }

  /** Why it must not be used, if so: it breaks a limit, or LLVM failed, crashed or hung. */
  public Optional<String> objection() {
    return Optional.ofNullable(outcome.objection());
  }

  /** The actions that were dropped from the plan, or what the built-in search warned of. */
  public List<String> warnings() {
    return warnings;
  }

  /** The graph of the optimised IR. */
  public Cdfg graph() {
    return Objects.requireNonNull(views().graph());
  }

  /** The features of each function of the optimised IR, in order of name. Do not change a row. */
  public Map<String, FunctionState> features() {
    return Collections.unmodifiableMap(new TreeMap<>(views().insight().states()));
  }

  /**
   * Its run time as a ratio to stock's, <em>predicted</em> by IR2Score: nothing is run. Empty where
   * the models cannot judge: at -Os or -Oz, on a target that they were not trained for, if only the
   * code generator's choices differ from stock's, or if other functions survive than in stock.
   */
  public Optional<Forecast> predictedTime() {
    return engine.predictTime(views().insight(), outcome.object());
  }

  private Attempt.Measured views() {
    requireSound();
    engine.requireOpen();
    Attempt.Measured known = views;
    if (known == null) {
      known = engine.views(plan);
      views = known;
    }
    return known;
  }

  /** A copy of the object file, as clang writes it under this plan. */
  public byte[] object() {
    requireSound();
    return outcome.object().clone();
  }

  /** Writes {@link #object}, in place of any file of that name but the program's own source. */
  public void writeObject(Path file) {
    requireSound();
    try {
      if (engine.source().isFile(file)) {
        throw new MilestoneException(file + " is the program's source; give another file");
      }
      Files.write(file, outcome.object());
    } catch (IOException failure) {
      throw unwritable(file, failure);
    }
  }

  /**
   * Writes a file for the plugin's {@code plan=}, under which the same source and flags give {@link
   * #object} again.
   *
   * @throws MilestoneException if the file exists and is no plan, or if the objective is size and
   *     the object is larger than stock's, which the plugin promises never to emit
   */
  public void writePlan(Path file) {
    requireSound();
    try {
      engine.writePlan(file, plan, bytes(), options);
    } catch (IOException failure) {
      throw unwritable(file, failure);
    }
  }

  private static MilestoneException unwritable(Path file, IOException failure) {
    return new MilestoneException(
        "cannot write %s (%s); give a file in a folder that exists"
            .formatted(file, FileFault.cause(failure)),
        failure);
  }

  void requireUsableIn(Program program) {
    if (program.stock().engine != engine) {
      throw new MilestoneException("the candidate is another program's; score its plan here first");
    }
    requireSound();
  }

  private void requireSound() {
    if (outcome.objection() != null) {
      throw new MilestoneException(
          "this candidate for %s was turned down (%s); use one without an objection"
              .formatted(engine.source().file(), outcome.objection()));
    }
  }

  @Override
  public String toString() {
    return outcome.objection() == null
        ? bytes() + " bytes, stock " + stockBytes()
        : "turned down: " + outcome.objection();
  }
}
