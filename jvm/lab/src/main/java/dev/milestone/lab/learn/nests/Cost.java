package dev.milestone.lab.learn.nests;

import dev.milestone.lab.learn.nests.Code.Loop;
import dev.milestone.lab.learn.nests.Code.Range;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * A rough estimate of the time that stock's code takes. It only sizes the kernels, so that a seed
 * gives the same program on every run; no model ever sees it.
 */
final class Cost {
  private static final double CYCLES_A_MILLISECOND = 4.8e6;
  private static final int CALL_CYCLES = 20;
  private static final int LOOP_CYCLES = 4;
  private static final long CACHE_BYTES = 1 << 20;

  /** An inner loop's bounds may follow the counter, so it is priced at so many of its values. */
  private static final int SAMPLES = 3;

  private final Draft draft;
  private final int vectorBytes;
  private final IdentityHashMap<Loop, Pace> paces = new IdentityHashMap<>();

  Cost(Draft draft, int vectorBytes) {
    this.draft = draft;
    this.vectorBytes = vectorBytes;
  }

  double milliseconds(List<Code> body, Map<String, Integer> sizes) {
    double cycles = cycles(body, new HashMap<>(sizes), draft.bytes(sizes) <= CACHE_BYTES);
    return (CALL_CYCLES + cycles) / CYCLES_A_MILLISECOND;
  }

  private double cycles(List<Code> body, Map<String, Integer> values, boolean fitsCache) {
    double cycles = 0;
    for (Code code : body) {
      if (code instanceof Loop loop) {
        Range range = loop.range();
        int low = range.low().at(values);
        int trips = Math.max(0, range.high().at(values) - low);
        Pace pace = paces.computeIfAbsent(loop, unused -> new Pace(loop, draft.type, vectorBytes));
        boolean isUnrolled = trips < 16 && (draft.hasConstantSizes || range.high().isLiteral());
        double each = isUnrolled ? pace.cyclesUnrolled() : pace.cycles(trips, fitsCache);
        for (int sample = 0; sample < SAMPLES; sample++) {
          values.put(range.counter(), low + trips * (2 * sample + 1) / (2 * SAMPLES));
          each += cycles(loop.body(), values, fitsCache) / SAMPLES;
        }
        cycles += (isUnrolled ? 0 : LOOP_CYCLES) + trips * each;
      }
    }
    return cycles;
  }
}
