package dev.milestone.training;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.milestone.core.plan.Recipe;
import dev.milestone.inference.Models;
import dev.milestone.inference.forecast.ForecastModels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelsFolderTest {
  private static void writeSize(Path folder, int facts) throws IOException {
    new Models(PlantedLabels.BOOK, facts, new byte[1], new byte[1]).write(folder);
  }

  private static void writeForecast(Path folder, String recipe) throws IOException {
    ForecastModels.of(List.of(Recipe.parse(recipe))).withFile("a.onnx", new byte[1]).write(folder);
  }

  @Test
  void onlyTheMissingModelsAreCopied(
      @TempDir Path source, @TempDir Path size, @TempDir Path forecast) throws IOException {
    writeSize(source, 1);
    writeForecast(source, "shipped");
    Files.writeString(source.resolve("labels.db.gz"), "");
    writeSize(size, 2);
    writeForecast(forecast, "own");

    ModelsFolder.complete(size, source);
    ModelsFolder.complete(forecast, source);

    assertEquals(2, Models.read(size).facts());
    assertEquals("[shipped]", ForecastModels.read(size).book().toString());
    assertEquals(1, Models.read(forecast).facts());
    assertEquals("[own]", ForecastModels.read(forecast).book().toString());
    assertFalse(Files.exists(forecast.resolve("labels.db.gz")));
  }
}
