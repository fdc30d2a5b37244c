package dev.milestone.core.search;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The functions that every hosted program can link with. Above -Oz, stock expands many of them in
 * place, so code that is marked for size calls some that stock's object does not name.
 */
public final class StandardLibrary {
  private static final List<String> MEMORY =
      List.of("memcpy", "memmove", "memset", "memcmp", "bcmp", "memchr", "strlen");

  /** How the mangled names of namespace std begin, and those of its streams and strings. */
  private static final List<String> STD = List.of("_ZSt", "_ZNS", "_ZNKS");

  private StandardLibrary() {}

  public static Set<String> among(Set<String> symbols) {
    Set<String> found = new HashSet<>(MEMORY);
    for (String symbol : symbols) {
      for (String prefix : STD) {
        if (symbol.startsWith(prefix)) {
          found.add(symbol);
        }
      }
    }
    return found;
  }
}
