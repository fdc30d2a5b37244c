package dev.milestone.lab.compile;

import dev.milestone.core.features.FunctionState;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.HostFacts;
import dev.milestone.core.host.Outline;
import dev.milestone.core.host.Views;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.plan.Plan;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A compiler that compiles each plan once, however many searches ask, and keeps its object. */
public final class Remembering implements Host {
  /** What a plan gives. */
  @SuppressWarnings("ArrayRecordComponent") // The object is only ever written out.
  public record Product(Measurement measurement, byte[] object) {}

  private record Memory(Attempt attempt, Views views, @Nullable Product product) {}

  private record Question(ByteBuffer steps, boolean withIr2Vec) {}

  private final Resident compiler;
  private final Map<ByteBuffer, Memory> memories = new HashMap<>();
  private final Map<Question, Map<String, FunctionState>> states = new HashMap<>();

  public Remembering(Resident compiler) {
    this.compiler = compiler;
  }

  @Override
  public HostFacts facts() {
    return compiler.facts();
  }

  @Override
  public Outline outline() {
    return compiler.outline();
  }

  @Override
  public Map<String, FunctionState> states(byte[] steps, boolean withIr2Vec) {
    return states.computeIfAbsent(
        new Question(ByteBuffer.wrap(steps), withIr2Vec),
        unused -> compiler.states(steps, withIr2Vec));
  }

  @Override
  public Attempt attempt(byte[] steps, Views views) {
    return recall(steps, views).attempt();
  }

  /** Empty if LLVM refuses the plan. */
  public Optional<Product> productOf(Plan plan) {
    return Optional.ofNullable(recall(lower(plan), Views.NONE).product());
  }

  private Memory recall(byte[] steps, Views views) {
    Memory memory = memories.get(ByteBuffer.wrap(steps));
    if (memory == null || !covers(memory.views(), views)) {
      Attempt attempt = compiler.attempt(steps, views);
      memory =
          new Memory(
              attempt,
              views,
              attempt instanceof Attempt.Measured measured
                  ? new Product(measured.measurement(), compiler.lastObject())
                  : null);
      memories.put(ByteBuffer.wrap(steps), memory);
    }
    return memory;
  }

  private static boolean covers(Views had, Views wanted) {
    return (had.graph() || !wanted.graph())
        && (had.states() || !wanted.states())
        && (had.cycles() || !wanted.cycles())
        && (had.ir2vec() || !wanted.ir2vec());
  }
}
