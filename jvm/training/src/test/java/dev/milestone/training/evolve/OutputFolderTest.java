package dev.milestone.training.evolve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.milestone.core.MilestoneException;
import dev.milestone.inference.Models;
import dev.milestone.inference.forecast.ForecastModels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFolderTest {
  @TempDir Path folder;

  @Test
  void aRunThatWasKilledBetweenTwoRenamesGetsItsModelsBack() throws IOException {
    Path out = folder.resolve("out");
    Path from = models("from", "first");
    Files.writeString(from.resolve(Models.BOOK_FILE), "{}");
    OutputFolder output = new OutputFolder(out, from, "there");
    assertEquals("first", nameIn(out));
    output.install(models("next", "second"));
    Course.Round won = new Course.Round(1, 10, 5, 0.1, 0.02, 0.05, true);
    Course.Round lost = new Course.Round(2, 20, 5, 0.2, 0.05, 0.04, false);
    output.record(won);
    output.record(lost);

    Files.move(out.resolve(ForecastModels.FOLDER), out.resolve(".retired"));
    assertEquals(List.of(won, lost), new OutputFolder(out, from, "there").course().rounds());
    assertEquals("second", nameIn(out));
    assertEquals("{}", Files.readString(out.resolve(Models.BOOK_FILE)));
    assertEquals(0.05, lost.gain());
  }

  @Test
  void modelsOfAnotherOriginAreNotOverwritten() throws IOException {
    Path theirs = models("theirs", "theirs");
    assertThrows(MilestoneException.class, () -> new OutputFolder(theirs, null, "nothing"));
    assertFalse(Files.exists(theirs.resolve("rounds.json")));

    Path out = new OutputFolder(folder.resolve("out"), theirs, "there").folder();
    assertThrows(MilestoneException.class, () -> new OutputFolder(out, null, "nothing"));
    assertEquals("theirs", nameIn(out));
  }

  private Path models(String place, String name) throws IOException {
    ForecastModels.of(List.of()).withSetting("name", name).write(folder.resolve(place));
    return folder.resolve(place);
  }

  private static String nameIn(Path models) {
    return ForecastModels.read(models).setting("name");
  }
}
