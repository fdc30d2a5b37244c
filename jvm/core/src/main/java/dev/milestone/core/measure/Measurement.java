package dev.milestone.core.measure;

import dev.milestone.core.wire.WireReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The object that the compiler generates under one plan.
 *
 * @param bytes text plus data, as llvm-size prints them; exact unless functions were reused
 * @param zeroedBytes the size of .bss
 * @param warnings how many the optimiser and the code generator gave
 * @param reused how many functions got no code, since theirs was measured before
 * @param imports the object's undefined symbols
 * @param functions by name: those reused, then the others in the order of their code
 * @param callSites the inliner's decisions, if they were asked for
 */
public record Measurement(
    long bytes,
    long zeroedBytes,
    int warnings,
    int reused,
    Set<String> imports,
    Map<String, FunctionMeasurement> functions,
    List<CallSite> callSites) {

  /** Reads what native/Trial.cpp wrote. */
  public static Measurement read(WireReader wire) {
    long bytes = wire.number();
    long zeroedBytes = wire.number();
    int warnings = wire.count();
    int reused = wire.count();
    Set<String> imports = new HashSet<>(wire.texts());
    Map<String, FunctionMeasurement> functions = new LinkedHashMap<>();
    for (int left = wire.count(); left > 0; left--) {
      FunctionMeasurement function = FunctionMeasurement.read(wire);
      functions.put(function.name(), function);
    }
    List<CallSite> callSites = new ArrayList<>();
    for (int left = wire.count(); left > 0; left--) {
      callSites.add(
          new CallSite(
              wire.text(), wire.text(), wire.count(), wire.count(), wire.flag(), wire.row()));
    }
    return new Measurement(bytes, zeroedBytes, warnings, reused, imports, functions, callSites);
  }

  /** How often the object's functions call each callee. */
  public Map<String, Integer> callCounts() {
    Map<String, Integer> counts = new HashMap<>();
    for (FunctionMeasurement function : functions.values()) {
      for (FunctionMeasurement.Call call : function.calls()) {
        counts.put(call.callee(), counts.getOrDefault(call.callee(), 0) + call.count());
      }
    }
    return counts;
  }

  /** Whether the function calls code that the machine outliner took out of it. */
  public boolean isOutlinedFrom(FunctionMeasurement function) {
    return outlinedBytes(function) > 0;
  }

  private long outlinedBytes(FunctionMeasurement function) {
    long total = 0;
    for (FunctionMeasurement.Call call : function.calls()) {
      FunctionMeasurement callee = functions.get(call.callee());
      if (callee != null && callee.has(FunctionMeasurement.OUTLINED)) {
        total += (long) call.count() * callee.codeBytes();
      }
    }
    return total;
  }

  /** Whether a function of another object measures the same in this one, in every figure. */
  public boolean hasCodeOf(FunctionMeasurement old, Measurement other) {
    FunctionMeasurement now = counterpart(old);
    return now != null
        && now.codeBytes() == old.codeBytes()
        && now.tableBytes() == old.tableBytes()
        && now.frameBytes() == old.frameBytes()
        && now.instructions() == old.instructions()
        && now.blocks() == old.blocks()
        && now.calls().size() == old.calls().size()
        && outlinedBytes(now) == other.outlinedBytes(old);
  }

  /** This object's version of a function of another object, if it has one. */
  @Nullable FunctionMeasurement counterpart(FunctionMeasurement function) {
    return function.has(FunctionMeasurement.OUTLINED) ? null : functions.get(function.name());
  }
}
