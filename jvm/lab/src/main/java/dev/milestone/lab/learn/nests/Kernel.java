package dev.milestone.lab.learn.nests;

import dev.milestone.lab.learn.nests.Contraction.Form;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One function drawn from the grammar, with the sizes and the number of calls that make it take
 * about {@link #MILLISECONDS}.
 */
record Kernel(Draft draft, List<Code> body, Map<String, Integer> sizes, int calls) {
  static final double MILLISECONDS = 5.5;
  static final int MOST_BYTES = 4 << 20;

  /** Globals cannot share their pages with other kernels, and each new page costs a fault. */
  private static final int MOST_GLOBAL_BYTES = 1 << 20;

  /** What may start a kernel, with how often it does, and how often on integers. */
  private enum Production {
    REDUCTION(7, 15, draft -> new Contraction(draft, Form.PLAIN).write()),
    FILTER(2, 20, draft -> new Contraction(draft, Form.WINDOWED).write()),
    UPDATE(3, 50, draft -> new Contraction(draft, Form.IN_PLACE).write()),
    STENCIL(4, 12, draft -> new Stencil(draft).write()),
    RECURRENCE(2, 65, draft -> new Recurrence(draft).write()),
    MAPPING(2, 25, draft -> new Mapping(draft).write());

    final int weight;
    final int percentOnIntegers;

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    final Function<Draft, List<Code>> write;

    Production(int weight, int percentOnIntegers, Function<Draft, List<Code>> write) {
      this.weight = weight;
      this.percentOnIntegers = percentOnIntegers;
      this.write = write;
    }
  }

  static Kernel draw(String name, Dice dice, int vectorBytes) {
    Production first =
        dice.among(
            Stream.of(Production.values())
                .flatMap(p -> Collections.nCopies(p.weight, p).stream())
                .toList());
    Type type =
        dice.between(1, 100) <= first.percentOnIntegers
            ? dice.any(Type.INT, Type.INT, Type.INT, Type.SHORT, Type.BYTE)
            : dice.any(Type.DOUBLE, Type.DOUBLE, Type.DOUBLE, Type.FLOAT);
    Draft draft = new Draft(name, dice, type);
    List<Code> body = new ArrayList<>(first.write.apply(draft));
    int more = first == Production.REDUCTION ? dice.any(0, 0, 0, 1, 1, 2) : dice.oneIn(10) ? 1 : 0;
    for (int nest = 0; nest < more; nest++) {
      body.addAll((dice.oneIn(4) ? Production.MAPPING : Production.REDUCTION).write.apply(draft));
    }
    Cost cost = new Cost(draft, vectorBytes);
    Map<String, Integer> sizes = sized(draft, body, cost);
    int calls = (int) Math.max(1, Math.round(MILLISECONDS / cost.milliseconds(body, sizes)));
    return new Kernel(draft, body, sizes, calls);
  }

  /** Grows the sizes that are not short together, until memory or time runs out. */
  private static Map<String, Integer> sized(Draft draft, List<Code> body, Cost cost) {
    Dice dice = draft.dice;
    boolean isShort = dice.oneIn(8);
    double bytes =
        dice.oneIn(7)
            ? dice.scale(16e3, 3e5)
            : dice.oneIn(2) ? dice.scale(3e5, 2e6) : dice.scale(2e6, MOST_BYTES);
    bytes = Math.min(bytes, draft.layout == Draft.Layout.GLOBAL ? MOST_GLOBAL_BYTES : MOST_BYTES);
    Map<String, Integer> sizes = new LinkedHashMap<>();
    Map<String, Double> shares = new LinkedHashMap<>();
    for (String size : draft.sizes) {
      if (size.equals(Draft.STEPS)) {
        sizes.put(size, (int) dice.scale(4, 40));
      } else if (size.equals(Draft.WIDTH)) {
        sizes.put(size, (int) dice.scale(3, isShort ? 8 : 48));
      } else if (isShort || (!shares.isEmpty() && dice.oneIn(10))) {
        sizes.put(size, (int) dice.scale(3, 31) + draft.edges);
      } else {
        shares.put(size, dice.scale(0.6, 1.6));
        sizes.put(size, 6);
      }
    }
    for (double scale = 10; !shares.isEmpty(); scale *= 1.06) {
      Map<String, Integer> larger = new LinkedHashMap<>(sizes);
      for (Map.Entry<String, Double> share : shares.entrySet()) {
        int size = (int) (scale * share.getValue());
        // Rows whose length is a power of two clash in the cache, beyond any estimate.
        larger.put(share.getKey(), size % 32 == 0 ? size + 2 : size);
      }
      if (draft.bytes(larger) > bytes || cost.milliseconds(body, larger) > MILLISECONDS * 1.1) {
        break;
      }
      sizes = larger;
    }
    return sizes;
  }
}
