package dev.milestone.inference.forecast;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.plan.Recipe;
import dev.milestone.inference.ModelFiles;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The contents of a models folder's {@code forecast} folder: some ONNX networks, and a manifest
 * that holds the book, the settings and every checksum.
 *
 * @param folder where they were read, for errors
 * @param book the recipes that the networks' columns stand for; stock is not among them
 * @param files the networks, by file name
 */
public record ForecastModels(
    String folder, List<Recipe> book, Map<String, String> settings, Map<String, byte[]> files) {
  /** Names the manifest's layout, and the encodings and tensor names of this package. */
  public static final int VERSION = 1;

  public static final String FOLDER = "forecast";
  public static final String MANIFEST_FILE = "manifest.json";
  public static final String PREDICTOR_FILE = "predictor.onnx";
  public static final String POLICY_FILE = "policy.onnx";

  public static final String TARGETS = "targets";
  public static final String USUAL = "usual";
  public static final String USUAL_TIME = "usual_time";

  public static final String FIXED = "fixed";
  public static final String CAUTION = "caution";
  public static final String SCORER = "scorer";
  public static final String ENERGY = "energy";
  public static final String ENCODING = "encoding";
  public static final String MEMBERS = "members";

  /** Models with no network yet. */
  public static ForecastModels of(List<Recipe> book) {
    return new ForecastModels(FOLDER, book, Map.of(), Map.of());
  }

  public ForecastModels withSetting(String name, Object value) {
    Map<String, String> more = new TreeMap<>(settings);
    more.put(name, value.toString());
    return new ForecastModels(folder, book, more, files);
  }

  public ForecastModels withFile(String name, byte[] bytes) {
    Map<String, byte[]> more = new TreeMap<>(files);
    more.put(name, bytes);
    return new ForecastModels(folder, book, settings, more);
  }

  ForecastModels withoutFile(String name) {
    Map<String, byte[]> fewer = new TreeMap<>(files);
    fewer.remove(name);
    return new ForecastModels(folder, book, settings, fewer);
  }

  public String setting(String name) {
    String value = settings.get(name);
    if (value == null) {
      throw unfit("has no setting '" + name + "'");
    }
    return value;
  }

  public double number(String name) {
    try {
      return Double.parseDouble(setting(name));
    } catch (NumberFormatException notANumber) {
      throw unfit("has no number for the setting '" + name + "'");
    }
  }

  public byte[] file(String name) {
    byte[] bytes = files.get(name);
    if (bytes == null) {
      throw unfit("lists no " + name);
    }
    return bytes;
  }

  /** A file's name, as errors give it. */
  public String path(String name) {
    return folder + "/" + name;
  }

  /** The error for a manifest that is intact but of no use. */
  public MilestoneException unfit(String cause) {
    return ModelFiles.damaged(path(MANIFEST_FILE), cause);
  }

  /** Reads the models in a models folder, and checks every file against its checksum. */
  public static ForecastModels read(Path modelsFolder) {
    Path folder = modelsFolder.resolve(FOLDER);
    Path file = folder.resolve(MANIFEST_FILE);
    List<Recipe> book = new ArrayList<>();
    Map<String, String> settings = new TreeMap<>();
    Map<String, String> checksums = new TreeMap<>();
    Map<String, byte[]> files = new TreeMap<>();
    long checksum = -1;
    String text = new String(ModelFiles.bytes(file), UTF_8);
    try (JsonReader json = new JsonReader(new StringReader(text))) {
      json.beginObject();
      while (json.hasNext()) {
        String name = json.nextName();
        switch (name) {
          case "version" -> ModelFiles.requireVersion(file, name, json.nextLong(), VERSION);
          case "graph_version" ->
              ModelFiles.requireVersion(file, name, json.nextLong(), Cdfg.VERSION);
          case "feature_version" ->
              ModelFiles.requireVersion(file, name, json.nextLong(), FeatureSet.VERSION);
          case "book" -> ModelFiles.readRecipes(json, book);
          case "settings" -> readTexts(json, settings);
          case "files_crc32" -> readTexts(json, checksums);
          case "manifest_crc32" -> checksum = json.nextLong();
          default -> json.skipValue();
        }
      }
      json.endObject();
      ModelFiles.checked(file, meaning(book, settings, checksums), checksum, MANIFEST_FILE);
      for (Map.Entry<String, String> entry : checksums.entrySet()) {
        Path network = folder.resolve(entry.getKey());
        long expected = Long.parseLong(entry.getValue());
        files.put(
            entry.getKey(),
            ModelFiles.checked(network, ModelFiles.bytes(network), expected, MANIFEST_FILE));
      }
    } catch (IOException | IllegalStateException | NumberFormatException failure) {
      throw ModelFiles.damaged(
          file.toString(), "is truncated or is not a manifest: " + ModelFiles.firstLine(failure));
    }
    return new ForecastModels(folder.toString(), List.copyOf(book), settings, files);
  }

  /** Writes the manifest last, so that a folder that was left half-written fails its checks. */
  public void write(Path modelsFolder) throws IOException {
    Path destination = Files.createDirectories(modelsFolder.resolve(FOLDER));
    Map<String, String> checksums = new TreeMap<>();
    for (Map.Entry<String, byte[]> entry : files.entrySet()) {
      Files.write(destination.resolve(entry.getKey()), entry.getValue());
      checksums.put(entry.getKey(), Long.toString(ModelFiles.crc32(entry.getValue())));
    }
    StringWriter text = new StringWriter();
    JsonWriter json = new JsonWriter(text);
    json.setIndent("  ");
    json.beginObject().name("version").value(VERSION).name("graph_version").value(Cdfg.VERSION);
    json.name("feature_version").value(FeatureSet.VERSION);
    ModelFiles.writeRecipes(json.name("book"), book);
    writeTexts(json.name("settings"), new TreeMap<>(settings));
    writeTexts(json.name("files_crc32"), checksums);
    json.name("manifest_crc32").value(ModelFiles.crc32(meaning(book, settings, checksums)));
    json.endObject();
    Files.writeString(destination.resolve(MANIFEST_FILE), text + "\n");
  }

  /** What a manifest says, so that its checksum survives a change of line ends or indentation. */
  private static byte[] meaning(
      List<Recipe> book, Map<String, String> settings, Map<String, String> checksums) {
    return (book + " " + new TreeMap<>(settings) + checksums).getBytes(UTF_8);
  }

  private static void readTexts(JsonReader json, Map<String, String> texts) throws IOException {
    json.beginObject();
    while (json.hasNext()) {
      texts.put(json.nextName(), json.nextString());
    }
    json.endObject();
  }

  private static void writeTexts(JsonWriter json, Map<String, String> texts) throws IOException {
    json.beginObject();
    for (Map.Entry<String, String> entry : texts.entrySet()) {
      json.name(entry.getKey()).value(entry.getValue());
    }
    json.endObject();
  }
}
