package dev.milestone.llvm.host;

import dev.milestone.core.features.FunctionState;
import dev.milestone.core.features.Insight;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.HostFacts;
import dev.milestone.core.host.Outline;
import dev.milestone.core.host.Views;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.wire.WireReader;
import dev.milestone.llvm.features.FeatureCollector;
import dev.milestone.llvm.ir.CdfgBuilder;
import dev.milestone.llvm.ir.IrModule;
import dev.milestone.llvm.ir.OutlineBuilder;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The clang or opt that started this JVM. Valid until the call from C++ returns. */
public final class ThisCompiler implements Host {
  private static final long SECOND = 1_000_000_000;

  private final long host;
  private final long module;
  private final HostFacts facts;
  private @Nullable Outline outline;
  private long firstAttemptNanos;
  private byte @Nullable [] lastObject;

  /** Takes the arguments that C++ passes to an entry class's {@code decide}. */
  public ThisCompiler(long host, long module, byte[] description) {
    this.host = host;
    this.module = module;
    facts = HostFacts.read(new WireReader(description));
  }

  @Override
  public HostFacts facts() {
    return facts;
  }

  @Override
  public Outline outline() {
    if (outline == null) {
      try (IrModule input = IrModule.borrow(module)) {
        outline = OutlineBuilder.build(input);
      }
    }
    return outline;
  }

  /** The module before any optimisation. */
  public byte[] bitcode() {
    try (IrModule input = IrModule.borrow(module)) {
      return input.bitcode();
    }
  }

  @Override
  public Map<String, FunctionState> states(byte[] steps, boolean withIr2Vec) {
    boolean isInput = steps.length == 0;
    try (NativeTrial trial =
        new NativeTrial(host, isInput ? lower(Plan.STOCK) : steps, cpuLimit())) {
      NativeTrial.Result result = isInput ? null : trial.optimise();
      if (result != null && !result.refusal().isEmpty()) {
        return Map.of();
      }
      try (IrModule ir = IrModule.borrow(result == null ? module : result.payload().number())) {
        return states(trial, CdfgBuilder.build(ir), withIr2Vec ? ir : null);
      }
    }
  }

  private static Map<String, FunctionState> states(
      NativeTrial trial, Cdfg graph, @Nullable IrModule encoded) {
    NativeTrial.Result analysed = trial.analyse();
    return analysed.refusal().isEmpty()
        ? FeatureCollector.byName(graph, analysed.payload(), encoded)
        : Map.of();
  }

  /** From now on, each attempt leaves its object for {@link #lastObject}. */
  public void keepObjects() {
    lastObject = new byte[0];
  }

  /** Empty if the last attempt gave no object, or objects are not kept. */
  public byte[] lastObject() {
    return lastObject == null ? new byte[0] : lastObject;
  }

  @Override
  public Attempt attempt(byte[] steps, Views views) {
    try (NativeTrial trial = new NativeTrial(host, steps, cpuLimit())) {
      NativeTrial.Result result = trial.optimise();
      Cdfg graph = null;
      Map<String, FunctionState> states = Map.of();
      if (result.refusal().isEmpty()) {
        if (views.graph() || views.states()) {
          try (IrModule optimised = IrModule.borrow(result.payload().number())) {
            Cdfg built = CdfgBuilder.build(optimised);
            graph = views.graph() ? built : null;
            states =
                views.states() ? states(trial, built, views.ir2vec() ? optimised : null) : states;
          }
        }
        result = trial.measure(views.cycles());
      }
      Map<String, Double> cycles =
          result.refusal().isEmpty() ? Insight.readCycles(result.payload()) : Map.of();
      lastObject = lastObject == null ? null : trial.object();
      firstAttemptNanos = firstAttemptNanos == 0 ? trial.usedNanos() : firstAttemptNanos;
      return result.refusal().isEmpty()
          ? new Attempt.Measured(result.payload().rest(), graph, new Insight(states, cycles))
          : new Attempt.Refused(result.refusal());
    }
  }

  /** So far above any honest candidate that only a hang reaches it, even on a slow machine. */
  private long cpuLimit() {
    return firstAttemptNanos == 0
        ? 20 * SECOND + facts.instructions() * (SECOND / 200)
        : 3 * SECOND + 20 * firstAttemptNanos;
  }
}
