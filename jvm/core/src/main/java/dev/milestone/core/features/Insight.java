package dev.milestone.core.features;

import dev.milestone.core.wire.WireReader;
import dev.milestone.core.wire.WireWriter;
import java.util.HashMap;
import java.util.Map;

/**
 * What an attempt learned of its functions, by name. A map is empty unless it was asked for.
 *
 * @param cycles llvm-mca's estimate for one call, weighted by block frequency
 */
public record Insight(Map<String, FunctionState> states, Map<String, Double> cycles) {
  public static Insight read(WireReader wire) {
    Map<String, FunctionState> states = new HashMap<>();
    for (int left = wire.count(); left > 0; left--) {
      states.put(wire.text(), FunctionState.read(wire));
    }
    return new Insight(states, readCycles(wire));
  }

  public static Map<String, Double> readCycles(WireReader wire) {
    Map<String, Double> cycles = new HashMap<>();
    for (int left = wire.count(); left > 0; left--) {
      cycles.put(wire.text(), wire.real());
    }
    return cycles;
  }

  public void write(WireWriter wire) {
    wire.number(states.size());
    for (Map.Entry<String, FunctionState> entry : states.entrySet()) {
      entry.getValue().write(wire.text(entry.getKey()));
    }
    wire.number(cycles.size());
    for (Map.Entry<String, Double> entry : cycles.entrySet()) {
      wire.text(entry.getKey()).real(entry.getValue());
    }
  }
}
