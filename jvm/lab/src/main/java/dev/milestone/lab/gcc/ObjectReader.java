package dev.milestone.lab.gcc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.FunctionMeasurement.Call;
import dev.milestone.core.measure.Measurement;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Measures one of GCC's objects, with the frames and calls that -fcallgraph-info lists. That file
 * does not tell whose address is taken, so every function is an entry.
 */
final class ObjectReader {
  /** A local function's name follows its file's. */
  private static final String NAME = "\"(?:[^\"]*:)?\\*?([^\":]*)\"";

  private static final Pattern FRAME =
      Pattern.compile("node: \\{ title: " + NAME + ".*\\\\n(\\d+) bytes \\(([a-z,]*)\\)");
  private static final Pattern CALL =
      Pattern.compile("edge: \\{ sourcename: " + NAME + " targetname: " + NAME);

  /** Its number, name, type and size. */
  private static final Pattern LOADED_SECTION =
      Pattern.compile("(?m)^ *\\[ *(\\d+)\\] (\\S+) +(\\S+) +\\w+ \\w+ (\\w+) \\w+ +W?A");

  /** Its size, type, section and name. */
  private static final Pattern SYMBOL =
      Pattern.compile("(?m)^ *\\d+: \\w+ +(\\w+) (\\w+) .* (UND|\\d+) (\\S+)$");

  private final Map<String, Long> frames = new HashMap<>();
  private final Set<String> unbounded = new HashSet<>();
  private final Map<String, Map<String, Integer>> calls = new HashMap<>();

  private final Assembly assembly;

  private ObjectReader(Path graph, Assembly assembly) throws IOException {
    this.assembly = assembly;
    for (String line : Files.readAllLines(graph, ISO_8859_1)) {
      Matcher frame = FRAME.matcher(line);
      Matcher call = CALL.matcher(line);
      if (frame.lookingAt()) {
        frames.put(frame.group(1), Long.parseLong(frame.group(2)));
        if (frame.group(3).equals("dynamic")) {
          unbounded.add(frame.group(1));
        }
      } else if (call.lookingAt()) {
        String callee = call.group(2).equals("__indirect_call") ? "" : call.group(2);
        calls
            .computeIfAbsent(call.group(1), none -> new TreeMap<>())
            .merge(callee, 1, Integer::sum);
      }
    }
  }

  /** GNU's readelf comes with the assembler, and unlike nm and size it loads no large library. */
  static Measurement read(Path object, Path graph, Assembly assembly, int warnings)
      throws IOException {
    ObjectReader reader = new ObjectReader(graph, assembly);
    String listing =
        Subprocess.in(Path.of("/"))
            .with(Map.of("LC_ALL", "C"))
            .output(List.of("readelf", "-SsW", object.toString()));
    Map<String, String> sections = new HashMap<>();
    long bytes = 0;
    long zeroed = 0;
    for (MatchResult section : LOADED_SECTION.matcher(listing).results().toList()) {
      sections.put(section.group(1), section.group(2));
      long size = Long.parseLong(section.group(4), 16);
      if (section.group(3).equals("NOBITS")) {
        zeroed += size;
      } else {
        bytes += size;
      }
    }
    Set<String> imports = new HashSet<>();
    Map<String, FunctionMeasurement> functions = new LinkedHashMap<>();
    for (MatchResult symbol : SYMBOL.matcher(listing).results().toList()) {
      String name = symbol.group(4);
      if (symbol.group(3).equals("UND")) {
        imports.add(name);
      } else if (symbol.group(2).equals("FUNC")) {
        functions.put(
            name,
            reader.function(
                name, Integer.decode(symbol.group(1)), sections.getOrDefault(symbol.group(3), "")));
      }
    }
    // The linker defines it.
    imports.remove("_GLOBAL_OFFSET_TABLE_");
    return new Measurement(bytes, zeroed, warnings, 0, imports, functions, List.of());
  }

  private FunctionMeasurement function(String name, int bytes, String section) {
    int flags =
        FunctionMeasurement.ENTRY
            | (unbounded.contains(name) ? FunctionMeasurement.DYNAMIC_FRAME : 0)
            | (section.startsWith(".text") ? 0 : FunctionMeasurement.PLACED);
    Map<String, Integer> all = calls.getOrDefault(name, Map.of());
    Map<String, Integer> jumps = assembly.tailCalls(name, all.keySet());
    List<Call> made = new ArrayList<>();
    all.forEach(
        (callee, count) -> {
          int tail = Math.min(count, jumps.getOrDefault(callee, 0));
          made.add(new Call(callee, count - tail, tail, 0));
        });
    return new FunctionMeasurement(
        name, flags, bytes, 0, 0, frames.getOrDefault(name, 0L), 0, 0, made, List.of());
  }
}
