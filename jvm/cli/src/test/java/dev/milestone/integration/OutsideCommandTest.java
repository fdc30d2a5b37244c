package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.milestone.core.features.FeatureGroup;
import dev.milestone.core.outside.Role;
import dev.milestone.core.outside.SiteRows;
import dev.milestone.inference.OutsideModel;
import dev.milestone.training.inlining.InlinerTraining;
import dev.milestone.training.inlining.LabelledSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rows that a user trains on are those of {@code milestone features}, with measured labels. */
class OutsideCommandTest extends Workbench {
  private static final String MILESTONE = "$DIST/bin/milestone ";
  private static final String CALLS = " $P/sites/calls.c";

  private JsonObject row(String command, String key, String value) throws IOException {
    return JsonParser.parseString(sh(MILESTONE + command).output())
        .getAsJsonObject()
        .getAsJsonArray("rows")
        .asList()
        .stream()
        .map(JsonElement::getAsJsonObject)
        .filter(row -> row.get(key).getAsString().equals(value))
        .findFirst()
        .orElseThrow();
  }

  private void assertFeaturesOf(String function, String flags, JsonObject row, String prefix)
      throws IOException {
    sh("clang-19 -emit-llvm -c -o a.bc " + flags + CALLS);
    JsonObject features = row("features --format json a.bc", "function", function);
    for (FeatureGroup group : List.of(FeatureGroup.BODY, FeatureGroup.RUN)) {
      group
          .columns()
          .forEach(name -> assertEquals(features.get(name), row.get(prefix + name), name));
    }
  }

  @Test
  void aCallHasItsCalleesFeaturesAndTheBytesThatInliningItCosts() throws IOException {
    JsonObject call = row("outside sites --json -- clang-19 -Oz -c" + CALLS, "callee", "large");
    assertEquals(0, call.get("site_llvm_inlines").getAsInt());
    assertEquals(4, call.get("site_callee_uses").getAsInt());
    assertEquals(1, call.get("site_arguments").getAsInt());
    assertEquals(1, call.get("inline_constant_arguments").getAsInt());
    assertTrue(call.get("saving_alone").getAsInt() < -50, call.toString());
    assertFeaturesOf("large", "-Oz -Xclang -disable-llvm-passes", call, "callee_");
  }

  @Test
  void aCandidateHasStocksFeatures() throws IOException {
    assertFeaturesOf(
        "large",
        "-O2",
        row("outside candidates --json -- clang-19 -O2 -c" + CALLS, "function", "large"),
        "stock_");
  }

  @Test
  void theExampleLearnsWhichWayToOverruleLlvm() throws IOException {
    int llvm = SiteRows.COLUMNS.indexOf(SiteRows.LLVM_INLINES);
    int uses = SiteRows.COLUMNS.indexOf("site_callee_uses");
    List<LabelledSite> sites = new ArrayList<>();
    List<float[]> rows = new ArrayList<>();
    for (int kind = 0; kind < 4; kind++) {
      float[] row = new float[SiteRows.COLUMNS.size()];
      row[llvm] = kind % 2;
      row[uses] = kind < 2 ? 2 : 9;
      rows.add(row);
      sites.add(
          new LabelledSite(
              "a.c", Arrays.copyOf(row, SiteRows.SITE_COLUMNS.size()), kind < 2 ? 20 : -20));
    }
    Path file =
        Files.write(folder.resolve("m.onnx"), new InlinerTraining(sites).network(0, 60).onnx());
    try (OutsideModel model = OutsideModel.load(Role.INLINER, file)) {
      float[] votes = model.answer(rows);
      assertTrue(
          votes[0] > 0 && votes[1] < 0 && votes[2] == 0 && votes[3] == 0, Arrays.toString(votes));
    }
  }

  @Test
  void aMistakeInTheOptionsLeavesTheOutputAlone() throws IOException {
    sh("echo kept >rows.csv; ! " + MILESTONE + "outside sites -o rows.csv");
    assertEquals("kept\n", Files.readString(folder.resolve("rows.csv")));
  }
}
