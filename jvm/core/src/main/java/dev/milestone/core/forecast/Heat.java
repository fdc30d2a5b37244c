package dev.milestone.core.forecast;

import dev.milestone.core.features.FunctionState;
import java.util.Map;
import java.util.TreeMap;

/** How the run of a module is expected to fall on its functions. */
final class Heat {
  /** Without a profile the estimates are off by orders of magnitude, so they are flattened. */
  private static final double STATIC_POWER = 0.5;

  private final Map<String, FunctionState> states;
  private final double power;
  private double total;
  private double flattened;

  Heat(Map<String, FunctionState> states, boolean isProfiled) {
    this.states = states;
    power = isProfiled ? 1 : STATIC_POWER;
    for (FunctionState state : new TreeMap<>(states).values()) {
      total += state.heat();
      flattened += StrictMath.pow(state.heat(), power);
    }
  }

  double total() {
    return total;
  }

  /** 0 for every function of a module that its profile never entered. */
  double share(String function) {
    FunctionState state = states.get(function);
    return state == null || flattened == 0 ? 0 : StrictMath.pow(state.heat(), power) / flattened;
  }

  /** The functions' errors are taken to be independent, and their shares to be right. */
  Forecast overall(Map<String, Forecast> functions) {
    double ratio = 1;
    double variance = 0;
    for (Map.Entry<String, Forecast> entry : functions.entrySet()) {
      double share = share(entry.getKey());
      Forecast forecast = entry.getValue();
      double deviation = share * forecast.ratio() * forecast.error();
      ratio += share * (forecast.ratio() - 1);
      variance += deviation * deviation;
    }
    return new Forecast(ratio, Math.sqrt(variance) / ratio);
  }
}
