package dev.milestone.core.measure;

import dev.milestone.core.wire.WireReader;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The object that the compiler generates under one plan.
 *
 * @param bytes text plus data, as llvm-size prints them; exact
 * @param zeroedBytes the size of .bss
 * @param warnings how many the optimiser and the code generator gave
 * @param imports the object's undefined symbols
 * @param functions by name, in the order of their code
 */
public record Measurement(
    long bytes,
    long zeroedBytes,
    int warnings,
    Set<String> imports,
    Map<String, FunctionMeasurement> functions) {

  /** Reads what native/Trial.cpp wrote. */
  public static Measurement read(WireReader wire) {
    long bytes = wire.number();
    long zeroedBytes = wire.number();
    int warnings = wire.count();
    Set<String> imports = new HashSet<>(wire.texts());
    Map<String, FunctionMeasurement> functions = new LinkedHashMap<>();
    for (int left = wire.count(); left > 0; left--) {
      FunctionMeasurement function = FunctionMeasurement.read(wire);
      functions.put(function.name(), function);
    }
    return new Measurement(bytes, zeroedBytes, warnings, imports, functions);
  }

  /** This object's version of a function of another object, if it has one. */
  @Nullable FunctionMeasurement counterpart(FunctionMeasurement function) {
    return function.has(FunctionMeasurement.OUTLINED) ? null : functions.get(function.name());
  }
}
