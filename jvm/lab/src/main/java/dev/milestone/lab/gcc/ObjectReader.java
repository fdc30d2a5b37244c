package dev.milestone.lab.gcc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.FunctionMeasurement.Call;
import dev.milestone.core.measure.Measurement;
import dev.milestone.lab.corpus.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Measures one of GCC's objects, with the frames and calls that -fcallgraph-info lists. That file
 * tells neither a tail call from another nor whose address is taken, so every call keeps its frame
 * and every function is an entry.
 */
final class ObjectReader {
  /** A local function's name follows its file's. */
  private static final String NAME = "\"(?:[^\"]*:)?\\*?([^\":]*)\"";

  private static final Pattern FRAME =
      Pattern.compile("node: \\{ title: " + NAME + ".*\\\\n(\\d+) bytes \\(([a-z,]*)\\)");
  private static final Pattern CALL =
      Pattern.compile("edge: \\{ sourcename: " + NAME + " targetname: " + NAME);

  private final Map<String, Long> frames = new HashMap<>();
  private final Set<String> unbounded = new HashSet<>();
  private final Map<String, Map<String, Integer>> calls = new HashMap<>();

  private ObjectReader(Path graph) throws IOException {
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
        calls.computeIfAbsent(call.group(1), none -> new TreeMap<>()).merge(callee, 1, Integer::sum);
      }
    }
  }

  /** GNU's nm and size come with the assembler, and start ten times as fast as LLVM's. */
  static Measurement read(Path object, Path graph, int warnings) throws IOException {
    ObjectReader reader = new ObjectReader(graph);
    Subprocess tools = Subprocess.in(Path.of("/")).with(Map.of("LC_ALL", "C"));
    Set<String> imports = new HashSet<>();
    Map<String, FunctionMeasurement> functions = new LinkedHashMap<>();
    for (String line :
        tools.output(List.of("nm", "-fsysv", "-td", object.toString())).lines().toList()) {
      // Name, value, class, type, size, line and section.
      String[] cells = line.split(" *\\| *", -1);
      if (cells.length < 7) {
        continue;
      }
      if (cells[6].equals("*UND*")) {
        imports.add(cells[0]);
      } else if (cells[3].equals("FUNC")) {
        int bytes = cells[4].isEmpty() ? 0 : Integer.parseInt(cells[4]);
        functions.put(cells[0], reader.function(cells[0], bytes, cells[6]));
      }
    }
    // The linker defines it.
    imports.remove("_GLOBAL_OFFSET_TABLE_");
    String[] sizes =
        tools.output(List.of("size", object.toString())).split("\n", -1)[1].strip().split("\\s+", 4);
    long bytes = Long.parseLong(sizes[0]) + Long.parseLong(sizes[1]);
    return new Measurement(
        bytes, Long.parseLong(sizes[2]), warnings, 0, imports, functions, List.of());
  }

  private FunctionMeasurement function(String name, int bytes, String section) {
    int flags =
        FunctionMeasurement.ENTRY
            | (unbounded.contains(name) ? FunctionMeasurement.DYNAMIC_FRAME : 0)
            | (section.startsWith(".text") ? 0 : FunctionMeasurement.PLACED);
    List<Call> made =
        calls.getOrDefault(name, Map.of()).entrySet().stream()
            .map(each -> new Call(each.getKey(), each.getValue(), 0, 0))
            .toList();
    return new FunctionMeasurement(
        name, flags, bytes, 0, 0, frames.getOrDefault(name, 0L), 0, 0, made, List.of());
  }
}
