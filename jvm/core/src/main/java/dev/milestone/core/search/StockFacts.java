package dev.milestone.core.search;

import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.FunctionMeasurement.Call;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.plan.Action.Needs;

/** What the baseline's object tells the policy of a function, beside its graph. */
public final class StockFacts {
  public static final int WIDTH = 22;

  private StockFacts() {}

  /**
   * Each fact is of the order of 1.
   *
   * @param inlined how many functions were inlined into this one alone
   */
  static float[] of(FunctionMeasurement function, Measurement object, String triple, int inlined) {
    int calls = 0;
    int tailCalls = 0;
    int outlinedCalls = 0;
    int smallCallees = 0;
    for (Call call : function.calls()) {
      FunctionMeasurement callee = object.functions().get(call.callee());
      if (callee != null && callee.has(FunctionMeasurement.OUTLINED)) {
        outlinedCalls += call.count();
        continue;
      }
      calls += call.ordinary();
      tailCalls += call.tail();
      smallCallees += callee != null && callee.instructions() <= 24 ? call.count() : 0;
    }
    float bytes = function.bytes();
    return new float[] {
      scaled(function.codeBytes()),
      scaled(function.unwindBytes()),
      scaled(function.tableBytes()),
      scaled(function.frameBytes()),
      scaled(function.instructions()),
      scaled(function.blocks()),
      scaled(calls),
      scaled(tailCalls),
      scaled(outlinedCalls),
      scaled(smallCallees),
      scaled(inlined),
      4 * function.unwindBytes() / bytes,
      4 * function.tableBytes() / bytes,
      function.codeBytes() / (4f * Math.max(1, function.instructions())),
      bit(function.has(FunctionMeasurement.SHARED)),
      bit(function.has(FunctionMeasurement.ENTRY)),
      bit(function.has(FunctionMeasurement.DYNAMIC_FRAME)),
      bit(Needs.X86.areMet(triple, false)),
      bit(triple.startsWith("aarch64")),
      bit(triple.startsWith("riscv")),
      bit(Needs.ARM.areMet(triple, false)),
      bit(triple.startsWith("wasm"))
    };
  }

  private static float scaled(long count) {
    return (float) StrictMath.log1p((double) count) / 4;
  }

  private static float bit(boolean value) {
    return value ? 1 : 0;
  }
}
