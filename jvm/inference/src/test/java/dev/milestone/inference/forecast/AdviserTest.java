package dev.milestone.inference.forecast;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.inference.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviserTest {
  @TempDir Path folder;

  @Test
  void aFolderThatWasTrainedForSizeAloneLeavesForecastsToTheShippedModels() throws IOException {
    Files.createFile(folder.resolve(Models.BOOK_FILE));
    try (Adviser adviser = Adviser.loadOrShipped(folder)) {
      assertEquals(ForecastModels.read(Installation.current().models()).book(), adviser.book());
    }
  }

  @Test
  void aFolderWithoutModelsIsAnErrorAndNotTheShippedOnes() {
    assertThrows(MilestoneException.class, () -> Adviser.loadOrShipped(folder.resolve("typo")));
  }
}
