package dev.milestone.lab.report;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** C++ names as they were written. */
record Symbols(Map<String, String> demangled) {
  static Symbols of(List<String> symbols) {
    List<String> mangled =
        symbols.stream().filter(s -> s.matches("_Z[\\w.$]+")).distinct().toList();
    List<String> names = mangled.isEmpty() ? List.of() : demangle(mangled);
    Map<String, String> demangled = new HashMap<>();
    for (int index = 0; index < names.size(); index++) {
      demangled.put(mangled.get(index), names.get(index));
    }
    return new Symbols(demangled);
  }

  private static List<String> demangle(List<String> mangled) {
    List<String> command = new ArrayList<>(List.of("llvm-cxxfilt-19"));
    command.addAll(mangled);
    try {
      return Subprocess.in(Path.of("/")).output(command).lines().limit(mangled.size()).toList();
    } catch (IOException | MilestoneException missing) {
      // A database can be read on a machine without LLVM, and a mangled name is still a name.
      return List.of();
    }
  }

  String readable(String symbol) {
    return demangled.getOrDefault(symbol, symbol);
  }
}
