package dev.milestone.lab.report;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** C++ names as they were written. */
record Symbols(Map<String, String> demangled) {
  private static final Pattern MANGLED = Pattern.compile("\\b_Z[\\w$]+");

  /** Keeps the command line short enough for any system. */
  private static final int MOST = 1000;

  /** Of the mangled names anywhere in these texts. */
  static Symbols of(List<String> texts) {
    List<String> mangled =
        texts.stream()
            .flatMap(text -> MANGLED.matcher(text).results())
            .map(MatchResult::group)
            .distinct()
            .limit(MOST)
            .toList();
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

  String readable(String text) {
    return MANGLED
        .matcher(text)
        .replaceAll(
            name -> Matcher.quoteReplacement(demangled.getOrDefault(name.group(), name.group())));
  }
}
