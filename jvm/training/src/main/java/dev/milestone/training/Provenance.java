package dev.milestone.training;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.GsonBuilder;
import dev.milestone.inference.ModelFiles;
import dev.milestone.inference.Models;
import dev.milestone.lab.labels.LabelledUnit;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;

/**
 * How a models folder came to be. It is for people; no compile reads it.
 *
 * @param labelsCrc32 of the graphs, facts and bytes, wherever they are stored
 * @param validation found by lookup in the labels, not by compiling
 */
public record Provenance(
    int version,
    String trainer,
    TrainingOptions options,
    Map<String, String> versions,
    List<Data> data,
    long labelsCrc32,
    Map<String, Long> filesCrc32,
    List<HeldOutScore> validation) {
  public static final String FILE = "provenance.json";

  /** The labels of one project for one target. */
  public record Data(String target, String project, String split, int units, long functions) {}

  static Provenance of(
      TrainingSet set, TrainingOptions options, Models models, List<HeldOutScore> scores) {
    Map<String, Data> data = new TreeMap<>();
    CRC32 labels = new CRC32();
    for (LabelledUnit unit : set.units()) {
      long functions = Arrays.stream(unit.stockBytes()).filter(bytes -> bytes > 0).count();
      data.merge(
          Balance.group(unit),
          new Data(
              unit.target(),
              unit.project(),
              unit.validation() ? "validation" : "train",
              1,
              functions),
          (a, b) ->
              new Data(a.target, a.project, a.split, a.units + b.units, a.functions + b.functions));
      labels.update(unit.graph().toBytes());
      Object[] tables = {
        unit.facts(), unit.stockBytes(), unit.bytes(), unit.stockTotal(), unit.moduleTotals()
      };
      labels.update(Arrays.deepToString(tables).getBytes(StandardCharsets.UTF_8));
    }
    return new Provenance(
        1,
        "DQN with every action backed up, end to end through a two-layer relational GCN; ridge regression for the module recipe",
        options,
        currentVersions(),
        List.copyOf(data.values()),
        labels.getValue(),
        new TreeMap<>(
            Map.of(
                Models.EMBEDDING_FILE,
                ModelFiles.crc32(models.embedding()),
                Models.POLICY_FILE,
                ModelFiles.crc32(models.policy()))),
        scores);
  }

  /** Of the software that is training. */
  public static Map<String, String> currentVersions() {
    return new TreeMap<>(
        Map.of(
            "milestone", String.valueOf(Provenance.class.getPackage().getImplementationVersion()),
            "java", Runtime.version().toString(),
            "engine", Torch.version()));
  }

  /** Writes a record of either kind of models into their folder. */
  public static void write(Record provenance, Path folder) throws IOException {
    String json =
        new GsonBuilder()
            .setPrettyPrinting()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .create()
            .toJson(provenance);
    Files.writeString(folder.resolve(FILE), json + "\n");
  }
}
