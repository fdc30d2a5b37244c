package dev.milestone.lab.compile;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.CandidateFault;
import dev.milestone.core.host.Code;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.HostFacts;
import dev.milestone.core.host.Outline;
import dev.milestone.core.host.Views;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.CompileFlags;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.core.recording.Seal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A compiler, kept waiting so that a candidate costs neither the front end nor a JVM's start. It
 * starts again when needed, so a crash loses one candidate and closing it only frees memory.
 */
public final class Resident implements Host, AutoCloseable {
  /** Starts the same compile each time. */
  public interface Starter {
    Compilation start() throws IOException;
  }

  private final Starter starter;
  private final HostFacts facts;
  private final Outline outline;
  private final Code code;
  private @Nullable Compilation process;
  private Instant deadline = Instant.MAX;

  public Resident(Starter starter) {
    this.starter = starter;
    Compilation first = process();
    facts = first.facts();
    outline = first.outline();
    code = first.code();
  }

  private Compilation process() {
    if (process == null) {
      try {
        process = starter.start();
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
    return process;
  }

  @Override
  public HostFacts facts() {
    return facts;
  }

  @Override
  public Outline outline() {
    return outline;
  }

  public Code code() {
    return code;
  }

  /** The entry of a plan file that repeats an object which was measured here. */
  public RecordedModule entry(
      Anchor anchor, Objective objective, Plan plan, long bytes, long stockBytes) {
    return entry(anchor, Options.parse(""), objective, plan, bytes, stockBytes);
  }

  /** The same for a plan that was held to the stack limit of these options. */
  public RecordedModule entry(
      Anchor anchor, Options options, Objective objective, Plan plan, long bytes, long stockBytes) {
    CompileFlags flags = CompileFlags.of(this);
    return new Seal(this, code, flags, options)
        .entry(flags.origin(anchor), objective, plan, bytes, stockBytes);
  }

  /** From then on every attempt is refused, which ends a search soon and with its best so far. */
  public void refuseAfter(Instant time) {
    deadline = time;
  }

  @Override
  public Attempt attempt(byte[] steps, Views views) {
    if (Instant.now().isAfter(deadline)) {
      return new Attempt.Refused("the time is up");
    }
    Compilation compiler = process();
    try {
      return compiler.attempt(steps, views);
    } catch (CandidateFault | MilestoneException fault) {
      close();
      return new Attempt.Refused("the compiler " + fault.getMessage());
    }
  }

  @Override
  public Map<String, FunctionState> states(byte[] steps, boolean withIr2Vec) {
    Compilation compiler = process();
    try {
      return compiler.states(steps, withIr2Vec);
    } catch (CandidateFault fault) {
      close();
      return Map.of();
    }
  }

  /** The graph of the module before any optimisation. */
  public Cdfg inputGraph() {
    return process().inputGraph();
  }

  /** The object of the last attempt, which must have been measured. */
  public byte[] lastObject() {
    return process().lastObject();
  }

  @Override
  public void close() {
    if (process != null) {
      process.close();
      process = null;
    }
  }
}
