package dev.milestone.core.measure;

import static dev.milestone.core.measure.FunctionMeasurement.DYNAMIC_FRAME;
import static dev.milestone.core.measure.FunctionMeasurement.ENTRY;
import static dev.milestone.core.measure.FunctionMeasurement.INLINE_ASM;

import dev.milestone.core.measure.FunctionMeasurement.Call;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A candidate's object beside stock's: what each function gained, and whether the candidate may
 * take stock's place in a build.
 */
public final class Comparison {
  private final Reference stock;
  private final Measurement candidate;
  private final Footprints before;
  private final Footprints after;
  private final List<FunctionMeasurement> disturbed = new ArrayList<>();
  private @Nullable StackDepths depths;
  private @Nullable StackDepths depthsLessGrowth;

  Comparison(Reference stock, Measurement candidate) {
    this.stock = stock;
    this.candidate = candidate;
    before = new Footprints(stock.object, candidate, true);
    after = new Footprints(candidate, stock.object, false);
    for (String name : stock.held) {
      FunctionMeasurement old = stock.object.functions().get(name);
      if (old != null && !candidate.hasCodeOf(old, stock.object)) {
        disturbed.add(old);
      }
    }
  }

  private StackDepths depths() {
    if (depths == null) {
      depths = new StackDepths(candidate);
    }
    return depths;
  }

  /** As if the growers had the frames of the limit's object. At most one limit has growers. */
  private StackDepths depthsLessGrowth(Reference limit) {
    if (depthsLessGrowth == null) {
      Map<String, FunctionMeasurement> functions = new HashMap<>(candidate.functions());
      for (String name : limit.growers) {
        FunctionMeasurement old = limit.object.functions().get(name);
        FunctionMeasurement now = functions.get(name);
        if (old != null && now != null && now.frameBytes() > old.frameBytes()) {
          functions.put(name, now.withFrame(old.frameBytes()));
        }
      }
      depthsLessGrowth = new StackDepths(functions);
    }
    return depthsLessGrowth;
  }

  /** The bytes that the candidate saves on one of stock's functions; negative if it adds some. */
  public int saving(FunctionMeasurement old) {
    FunctionMeasurement now = candidate.counterpart(old);
    return now == null ? 0 : (int) Math.round(before.of(old).bytes() - after.of(now).bytes());
  }

  /**
   * Whether the function, taken alone, keeps the limits. A mix of functions that do will nearly
   * always draw no {@link #objection}, which is what decides.
   */
  public boolean keepsLimits(FunctionMeasurement old) {
    // A held function takes no recipe, so a change in it most likely comes from a callee's.
    for (FunctionMeasurement held : disturbed) {
      if (held.calls(old.name())) {
        return false;
      }
    }
    FunctionMeasurement now = candidate.counterpart(old);
    if (now == null) {
      return true;
    }
    for (Call call : now.calls()) {
      if (!candidate.functions().containsKey(call.callee())
          && !stock.allowsNewCalls()
          && !stock.depths.of(old.name()).containsKey(call.callee())) {
        return false;
      }
    }
    // Half of the slack, since another function on the same chain may want some.
    Map<String, Long> slacks = stock.depths.slackOf(old.name());
    long slack = Long.MAX_VALUE;
    for (String wayOut : stock.depths.of(old.name()).keySet()) {
      slack = Math.min(slack, slacks.getOrDefault(wayOut, 0L) / 2);
    }
    return stock.imports.containsAll(now.imports())
        && hazard(old, now).isEmpty()
        && stock.allowance.allowsFrame(old.frameBytes() + slack, now.frameBytes(), false)
        && stock.allowance.allowsFrame(
            before.of(old).stack() + slack, after.of(now).stack(), false);
  }

  /** Why the candidate must not replace stock's object, whatever its size. */
  public Optional<String> objection() {
    if (candidate.warnings() > stock.object.warnings()) {
      return Optional.of("it draws a warning");
    }
    if (candidate.zeroedBytes() > stock.object.zeroedBytes()) {
      return Optional.of("it takes more RAM");
    }
    if (!disturbed.isEmpty()) {
      return Optional.of("it changes " + disturbed.get(0).name() + ", which is annotated");
    }
    // Stock may have removed a call of something that is defined nowhere.
    for (String symbol : candidate.imports()) {
      if (!stock.object.imports().contains(symbol) && !stock.library.contains(symbol)) {
        return Optional.of("it needs " + symbol + ", which stock does not");
      }
    }
    if (!depths().isComplete() || !stock.depths.isComplete()) {
      return Optional.of("the call graph is too large for its stack to be checked");
    }
    for (FunctionMeasurement now : candidate.functions().values()) {
      FunctionMeasurement old = stock.object.counterpart(now);
      if (depths().recursesApartFrom(now.name(), stock.object)) {
        return Optional.of(now.name() + " recurses, where stock may loop");
      }
      if (old == null) {
        continue;
      }
      Optional<String> hazard = hazard(old, now);
      if (hazard.isPresent()) {
        return Optional.of(now.name() + " " + hazard.get());
      }
      if (now.has(ENTRY) && !keepsChains(old.name())) {
        return Optional.of("a call chain from " + now.name() + " needs too much stack");
      }
    }
    return Optional.empty();
  }

  /**
   * The functions at the root of an objection: those that break a limit alone, and those with a
   * chain that is too deep although none of their callees has one.
   */
  public Set<String> culprits() {
    Set<String> tooDeep = new HashSet<>();
    Set<String> culprits = new HashSet<>();
    for (FunctionMeasurement old : stock.object.functions().values()) {
      if (candidate.counterpart(old) != null && !keepsChains(old.name())) {
        tooDeep.add(old.name());
      }
      if (!keepsLimits(old)) {
        culprits.add(old.name());
      }
    }
    for (FunctionMeasurement now : candidate.functions().values()) {
      boolean inherited = false;
      for (Call call : now.calls()) {
        inherited |= tooDeep.contains(call.callee()) && depths().cycleBytes(call.callee()) == 0;
      }
      if (tooDeep.contains(now.name()) && !inherited) {
        culprits.add(now.name());
      }
    }
    return culprits;
  }

  /** Whether the candidate's function calls code that the machine outliner took out of it. */
  public boolean isOutlinedFrom(String function) {
    FunctionMeasurement now = candidate.functions().get(function);
    return now != null && candidate.isOutlinedFrom(now);
  }

  public Measurement candidate() {
    return candidate;
  }

  private boolean keepsChains(String function) {
    Reference ceiling = stock.ceiling;
    return keepsChains(function, stock, stock.allowsNewCalls())
        && (ceiling == null
            || !ceiling.object.functions().containsKey(function)
            || keepsChains(function, ceiling, true));
  }

  private boolean keepsChains(String function, Reference limit, boolean allowsNewCalls) {
    return keepsChains(function, limit, allowsNewCalls, depths(), limit.allowance)
        && (limit.growers.isEmpty()
            || keepsChains(
                function,
                limit,
                allowsNewCalls,
                depthsLessGrowth(limit),
                StackAllowance.BARE_METAL));
  }

  private static boolean keepsChains(
      String function,
      Reference limit,
      boolean allowsNewCalls,
      StackDepths now,
      StackAllowance allowance) {
    Map<String, Long> old = limit.depths.of(function);
    Map<String, Long> slack = limit.depths.slackOf(function);
    for (Map.Entry<String, Long> wayOut : now.of(function).entrySet()) {
      Long depth = old.get(wayOut.getKey());
      if (depth == null && allowsNewCalls) {
        depth = old.get(StackDepths.END);
      }
      if (depth == null
          || !allowance.allowsChain(
              depth + slack.getOrDefault(wayOut.getKey(), 0L), wayOut.getValue())) {
        return false;
      }
    }
    return true;
  }

  /** A change whose cost in stack has no bound, or that moves code which counts on its place. */
  private Optional<String> hazard(FunctionMeasurement old, FunctionMeasurement now) {
    if ((now.flags() & ~old.flags() & (DYNAMIC_FRAME | INLINE_ASM)) != 0) {
      return Optional.of("gains a frame of unknown size, or inline assembly");
    }
    long cycle = depths().cycleBytes(now.name());
    if (cycle > 0
        && !(stock.allowance.allowsFrame(stock.depths.cycleBytes(old.name()), cycle, true)
            && stock.allowance.allowsFrame(old.frameBytes(), now.frameBytes(), true))) {
      return Optional.of("recurses with more stack than in stock");
    }
    Map<String, Call> oldCalls = new HashMap<>();
    for (Call call : old.calls()) {
      oldCalls.put(call.callee(), call);
    }
    for (Call call : now.calls()) {
      Call oldCall = oldCalls.get(call.callee());
      if (oldCall == null && now.has(FunctionMeasurement.PLACED)) {
        return Optional.of("calls code that stock keeps inside it");
      }
      boolean lostTailCall =
          oldCall != null && call.tail() < oldCall.tail() && call.ordinary() > oldCall.ordinary();
      boolean newRecursion =
          call.callee().equals(now.name())
              && call.ordinary() > (oldCall == null ? 0 : oldCall.ordinary());
      if ((lostTailCall && !isOutlined(call)) || newRecursion) {
        return Optional.of("loses a tail call");
      }
    }
    return Optional.empty();
  }

  private boolean isOutlined(Call call) {
    FunctionMeasurement callee = candidate.functions().get(call.callee());
    return callee != null && callee.has(FunctionMeasurement.OUTLINED);
  }
}
