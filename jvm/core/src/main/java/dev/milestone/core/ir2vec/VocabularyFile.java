package dev.milestone.core.ir2vec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.milestone.core.FileFault;
import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Reads a vocabulary in IR2Vec's text, LLVM's JSON or our own, and writes our own. Names are read
 * in any case, and those of no entity here are passed over.
 */
public final class VocabularyFile {
  public static final String NAME = "vocabulary.json";

  private static final int VERSION = 1;
  private static final int MOST_BYTES = 16 << 20;
  private static final int MOST_DIMENSIONS = 4096;

  /** Keeps every embedding a finite float. */
  private static final float LARGEST_VALUE = 1e9f;

  private static final Set<String> SECTIONS = Set.of("entities", "Opcodes", "Types", "Arguments");

  private final String origin;
  private final Map<String, Integer> entities = new HashMap<>();
  private final Set<String> seen = new HashSet<>();
  private final Map<Integer, float[]> vectors = new TreeMap<>();
  private int dimension;

  private VocabularyFile(String origin) {
    this.origin = origin;
    for (int entity = 0; entity < Entities.COUNT; entity++) {
      entities.put(Entities.NAMES.get(entity).toLowerCase(Locale.ROOT), entity);
    }
    // LLVM names these two after their classes.
    entities.put("atomiccmpxchg", Entities.named("cmpxchg"));
    entities.put("vaarg", Entities.named("va_arg"));
  }

  /** The one that comes with the training package. */
  public static SeedVocabulary shipped(Installation installation) {
    Path file = installation.home().resolve("share/milestone/extras/ir2vec").resolve(NAME);
    if (!Files.exists(file)) {
      throw new MilestoneException(
          ("IR2Vec's vocabulary " + file + " is missing; install the package milestone-training,")
              + " or name your own with --vocabulary");
    }
    return read(file);
  }

  public static SeedVocabulary read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return parse(file.toString(), in.readNBytes(MOST_BYTES + 1));
    } catch (IOException failure) {
      throw new MilestoneException(
          ("cannot read " + file + " (" + FileFault.cause(failure) + ")")
              + "; give --vocabulary a file of IR2Vec's seed embeddings",
          failure);
    }
  }

  public static SeedVocabulary parse(String origin, byte[] content) {
    VocabularyFile file = new VocabularyFile(origin);
    if (content.length > MOST_BYTES) {
      throw file.malformed("it is larger than " + (MOST_BYTES >> 20) + " MB");
    }
    String text = new String(content, UTF_8);
    text = text.startsWith("\uFEFF") ? text.substring(1) : text;
    if (text.stripLeading().startsWith("{")) {
      file.readJson(text);
    } else {
      file.readLines(text.split("\n", -1));
    }
    if (file.vectors.isEmpty()) {
      throw file.malformed("it is truncated, or names no opcode, type or kind of operand");
    }
    // LLVM's vocabularies have no label: a block is a variable there.
    float[] variable = file.vectors.get(Entities.VARIABLE);
    if (variable != null) {
      file.vectors.putIfAbsent(Entities.LABEL, variable);
    }
    return new SeedVocabulary(origin, file.vectors);
  }

  /** Our own format, with a line for each entity. The provenance is any JSON, for people. */
  public static byte[] toBytes(SeedVocabulary vocabulary, String provenance) {
    List<String> lines = new ArrayList<>();
    for (Map.Entry<Integer, float[]> entry : new TreeMap<>(vocabulary.vectors()).entrySet()) {
      lines.add(
          "\"" + Entities.NAMES.get(entry.getKey()) + "\": " + Arrays.toString(entry.getValue()));
    }
    return ("{\"version\": "
            + VERSION
            + ",\n\"provenance\": "
            + provenance
            + ",\n\"entities\": {\n"
            + (String.join(",\n", lines) + "\n}}\n"))
        .getBytes(UTF_8);
  }

  private void readLines(String[] lines) {
    for (int index = 0; index < lines.length; index++) {
      String line = lines[index].strip();
      if (line.isEmpty()) {
        continue;
      }
      // Older vocabularies end each line with a comma.
      line = line.endsWith(",") ? line.substring(0, line.length() - 1) : line;
      int colon = line.indexOf(':');
      String list = line.substring(colon + 1).strip();
      if (colon < 1 || !list.startsWith("[") || !list.endsWith("]")) {
        throw malformed("line " + (index + 1) + " is not of the form name:[number, ...]");
      }
      String name = line.substring(0, colon).strip();
      String[] numbers = list.substring(1, list.length() - 1).split(",", -1);
      add(name, List.of(numbers), "line " + (index + 1) + " (" + name + ")");
    }
  }

  private void readJson(String text) {
    try (JsonReader json = new JsonReader(new StringReader(text))) {
      json.beginObject();
      while (json.hasNext()) {
        String name = json.nextName();
        if (name.equals("version")) {
          requireVersion(json.nextLong());
        } else if (SECTIONS.contains(name)) {
          json.beginObject();
          while (json.hasNext()) {
            readVector(json.nextName(), json);
          }
          json.endObject();
        } else if (json.peek() == JsonToken.BEGIN_ARRAY
            || entities.containsKey(name.toLowerCase(Locale.ROOT))) {
          readVector(name, json);
        } else {
          json.skipValue();
        }
      }
      json.endObject();
      if (json.peek() != JsonToken.END_DOCUMENT) {
        throw malformed("something follows its last brace");
      }
    } catch (IOException | IllegalStateException | NumberFormatException failure) {
      String cause = String.valueOf(failure.getMessage()).split("\n", 2)[0];
      int place = Math.max(cause.indexOf(" at line "), 0);
      throw malformed(
          "its JSON is truncated or wrong" + (place > 0 ? "" : ": ") + cause.substring(place));
    }
  }

  private void requireVersion(long version) {
    if (version != VERSION) {
      throw new MilestoneException(
          (origin
                  + " has version "
                  + version
                  + ", but this Milestone reads vocabularies of version ")
              + (VERSION + "; use the Milestone that wrote it, or train another"));
    }
  }

  private void readVector(String name, JsonReader json) throws IOException {
    List<String> numbers = new ArrayList<>();
    json.beginArray();
    while (json.hasNext()) {
      numbers.add(json.nextString());
    }
    json.endArray();
    add(name, numbers, "the entity " + name);
  }

  private void add(String name, List<String> numbers, String place) {
    if (numbers.isEmpty() || numbers.size() > MOST_DIMENSIONS) {
      throw malformed(place + " has " + numbers.size() + " numbers, not 1 to " + MOST_DIMENSIONS);
    }
    if (dimension != 0 && numbers.size() != dimension) {
      throw malformed(place + " has " + numbers.size() + " numbers, and the first " + dimension);
    }
    dimension = numbers.size();
    float[] vector = new float[dimension];
    for (int column = 0; column < dimension; column++) {
      vector[column] = number(numbers.get(column).strip(), place);
    }
    String key = name.toLowerCase(Locale.ROOT);
    Integer entity = entities.get(key);
    if (!seen.add(key) || (entity != null && vectors.put(entity, vector) != null)) {
      throw malformed(place + " repeats an earlier entity");
    }
  }

  private float number(String text, String place) {
    float value;
    try {
      value = Float.parseFloat(text);
    } catch (NumberFormatException notANumber) {
      value = Float.NaN;
    }
    if (Float.isNaN(value) || Math.abs(value) > LARGEST_VALUE) {
      String shown = text.substring(0, Math.min(text.length(), 40));
      throw malformed(place + " holds '" + shown + "', which is no number from -1e9 to 1e9");
    }
    return value;
  }

  private MilestoneException malformed(String cause) {
    return new MilestoneException(
        (origin + " is not an IR2Vec vocabulary: " + cause)
            + "; mend it, or make one with `milestone train --goal vocabulary`");
  }
}
