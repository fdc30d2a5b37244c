package dev.milestone.core.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What lld's arguments say of link-time optimisation. */
record LinkCommand(List<String> arguments) {
  String output() {
    String output = valueOf("o", "output");
    return output == null ? "a.out" : output;
  }

  boolean generatesCode() {
    for (String argument : arguments) {
      if (argument.endsWith("lto-emit-llvm") || argument.endsWith("plugin-opt=emit-llvm")) {
        return false;
      }
    }
    return true;
  }

  /** Whether the real link would do what no candidate does, so that sizes would not be exact. */
  boolean differsFromCandidates() {
    String partitions = valueOf("lto-partitions", "plugin-opt=lto-partitions");
    return (partitions != null && !partitions.equals("1"))
        || valueOf("lto-newpm-passes", "lto-aa-pipeline") != null;
  }

  /** The last value of an option, which may follow an equals sign or be the next argument. */
  private @Nullable String valueOf(String name, String alias) {
    String value = null;
    for (int index = 1; index < arguments.size(); index++) {
      String argument = arguments.get(index);
      String option =
          argument.substring(
              argument.startsWith("--") ? 2 : argument.startsWith("-") ? 1 : argument.length());
      for (String spelling : List.of(name, alias)) {
        if (option.equals(spelling) && index + 1 < arguments.size()) {
          value = arguments.get(index + 1);
        } else if (option.startsWith(spelling + "=")) {
          value = option.substring(spelling.length() + 1);
        }
      }
    }
    return value;
  }
}
