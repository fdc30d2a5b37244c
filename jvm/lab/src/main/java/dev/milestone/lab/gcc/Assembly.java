package dev.milestone.lab.gcc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What GCC's assembly shows under -dp, which names the pattern of each instruction after it. */
final class Assembly {
  private static final Pattern LABEL = Pattern.compile("[^.\\s#][^\\s:]*:");
  private static final Pattern COLD_PART = Pattern.compile("(\\.cold(\\.\\d+)?)?:$");
  private static final Pattern BETWEEN_NAMES = Pattern.compile("[\\s*@(,]+");

  /** SSE's instructions share these patterns, but only the x87's begin with f. */
  private static final Pattern NARROW_ON_X87 = Pattern.compile("\tf.*\\*fop_[sd]f_");

  private final Map<String, List<String>> tailCalls = new HashMap<>();
  private boolean hasExcessPrecision;

  Assembly(Path file) throws IOException {
    String function = "";
    try (BufferedReader lines = Files.newBufferedReader(file, ISO_8859_1)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        int note = line.indexOf("\t[c=");
        if (note < 0) {
          if (LABEL.matcher(line).matches()) {
            function = COLD_PART.matcher(line).replaceFirst("");
          }
        } else if (line.indexOf("sibcall", note) >= 0) {
          tailCalls.computeIfAbsent(function, none -> new ArrayList<>()).add(line);
        } else {
          hasExcessPrecision |= NARROW_ON_X87.matcher(line).lookingAt();
        }
      }
    }
  }

  /** How often the function jumps to each of its callees; under "" to any other address. */
  Map<String, Integer> tailCalls(String function, Set<String> callees) {
    Map<String, Integer> counts = new HashMap<>();
    for (String line : tailCalls.getOrDefault(function, List.of())) {
      String target = BETWEEN_NAMES.split(line.strip(), 3)[1];
      counts.merge(callees.contains(target) ? target : "", 1, Integer::sum);
    }
    return counts;
  }

  /** Whether a float or a double is rounded only when it happens to leave its register. */
  boolean hasExcessPrecision() {
    return hasExcessPrecision;
  }
}
