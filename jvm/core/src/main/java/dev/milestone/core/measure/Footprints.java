package dev.milestone.core.measure;

import dev.milestone.core.measure.FunctionMeasurement.Call;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * Each function's bytes and stack in one object, in terms that compare with another object.
 *
 * <p>Inlining and outlining make functions that only one of the two has. Such a function is charged
 * to its callers, in proportion to their calls. That lets one code generation judge a different
 * recipe on every function.
 */
final class Footprints {
  /** Charges pass through this many functions that only one object has. It also ends cycles. */
  private static final int DEPTH_LIMIT = 12;

  record Footprint(double bytes, long stack) {}

  private final Measurement object;
  private final Measurement other;
  private final boolean isStock;
  private final Map<String, Integer> callsOf;
  private final IdentityHashMap<FunctionMeasurement, Footprint> known = new IdentityHashMap<>();

  Footprints(Measurement object, Measurement other, boolean isStock) {
    this.object = object;
    this.other = other;
    this.isStock = isStock;
    callsOf = object.callCounts();
  }

  Footprint of(FunctionMeasurement function) {
    return of(function, 0);
  }

  private Footprint of(FunctionMeasurement function, int depth) {
    Footprint footprint = known.get(function);
    if (footprint != null) {
      return footprint;
    }
    boolean discounted =
        isStock && function.has(FunctionMeasurement.SHARED) && other.counterpart(function) == null;
    double bytes = function.bytes() * (discounted ? FunctionMeasurement.SHARED_WEIGHT : 1);
    long stack = function.frameBytes();
    known.put(function, new Footprint(bytes, stack));
    for (Call call : function.calls()) {
      FunctionMeasurement callee = object.functions().get(call.callee());
      if (callee != null && other.counterpart(callee) == null && depth < DEPTH_LIMIT) {
        Footprint charge = of(callee, depth + 1);
        bytes += charge.bytes() * call.count() / callsOf.getOrDefault(call.callee(), 1);
        stack = Math.max(stack, function.stackAt(call) + charge.stack());
      }
    }
    footprint = new Footprint(bytes, stack);
    known.put(function, footprint);
    return footprint;
  }
}
