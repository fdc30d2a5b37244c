package dev.milestone.training;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.milestone.core.MilestoneException;
import dev.milestone.inference.Policy;
import dev.milestone.lab.bench.FixedBooks;
import dev.milestone.lab.labels.LabelledUnit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainingTest {
  private static Training train(List<LabelledUnit> units, long seed, int epochs) {
    return Training.run(
        "planted", PlantedLabels.BOOK, units, new TrainingOptions(seed, epochs), () -> {});
  }

  private static HeldOutScore score(Training training, String choice) {
    return training.provenance().validation().stream()
        .filter(score -> score.choice().equals(choice))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void thePolicyLearnsARuleOfEdgesAndFactsAndLosesItWhenShuffled() {
    Training training = train(PlantedLabels.units(false), 1, 40);
    HeldOutScore first = score(training, "1 round");
    assertEquals(10, first.oracle(), 1e-9);
    assertTrue(first.policy() > 9.5, first.line());
    assertTrue(first.fixed() < 3.5 && first.shuffled() < 3.5 && first.random() < 2.5, first.line());
    HeldOutScore module = score(training, "module");
    assertEquals(3, module.policy(), 0.01, module.line());
    assertEquals(1, module.fixed(), 0.01, module.line());
  }

  @Test
  void thePolicyLearnsWhatAnEarlierRoundReveals() {
    List<LabelledUnit> units = PlantedLabels.units(true);
    HeldOutScore second = score(train(units, 1, 40), "2 rounds");
    assertTrue(second.policy() > 23.5, second.line());
    assertTrue(second.fixed() < 19, second.line());
  }

  @Test
  void aBlindChoiceIsStockWhereEveryRecipeLosesOnAverage() {
    List<LabelledUnit> units = PlantedLabels.units(true);
    for (LabelledUnit unit : units) {
      for (int[] bytes : unit.bytes()) {
        Arrays.setAll(bytes, recipe -> bytes[recipe] == 150 ? 190 : 220);
      }
    }
    Training training = train(units, 1, 10);
    assertEquals(0, score(training, "blind").policy(), 1e-9);
    assertTrue(score(training, "blind").fixed() < -4);
    assertTrue(score(training, "1 round").policy() > 0.5);
  }

  @Test
  void theSeedAndTheTrainingUnitsAloneDecideTheModels() {
    List<LabelledUnit> units = PlantedLabels.units(false);
    Training first = train(units, 7, 1);
    Training again = train(units.stream().filter(unit -> !unit.validation()).toList(), 7, 1);
    assertArrayEquals(first.models().embedding(), again.models().embedding());
    assertArrayEquals(first.models().policy(), again.models().policy());
    assertFalse(Arrays.equals(first.models().policy(), train(units, 8, 1).models().policy()));
  }

  @Test
  void theFolderLoadsWithItsBookInGreedyOrderAndItsProvenance(@TempDir Path folder)
      throws IOException {
    train(PlantedLabels.units(true), 5, 1).write(folder);
    try (Policy policy = Policy.load(folder)) {
      assertEquals("probe", policy.book().functionRecipes().get(0).toString());
      assertEquals(policy.book(), FixedBooks.read(folder, policy.book()).of("x86_64"));
      assertEquals("merge", policy.book().moduleRecipes().get(0).toString());
    }
    JsonObject provenance =
        JsonParser.parseString(Files.readString(folder.resolve(Provenance.FILE))).getAsJsonObject();
    assertEquals(5, provenance.getAsJsonObject("options").get("seed").getAsLong());
    assertEquals(6, provenance.getAsJsonArray("data").size());
    assertEquals(6, provenance.getAsJsonArray("validation").size());
  }

  @Test
  void labelsWithoutATrainingProjectAreRefused() {
    List<LabelledUnit> heldOut =
        PlantedLabels.units(false).stream().filter(LabelledUnit::validation).toList();
    String message =
        assertThrows(MilestoneException.class, () -> train(heldOut, 1, 1)).getMessage();
    assertTrue(message.contains("planted") && message.contains("milestone explore"), message);
  }

  @Test
  void aFactThatIsNotANumberIsRefused() {
    List<LabelledUnit> units = PlantedLabels.units(false);
    units.get(3).facts()[2][1] = Float.NaN;
    String message = assertThrows(MilestoneException.class, () -> train(units, 1, 1)).getMessage();
    assertTrue(message.contains("a.c"), message);
  }
}
