package dev.milestone.training;

import dev.milestone.core.MilestoneException;
import dev.milestone.inference.Models;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.inference.forecast.ForecastModels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/** A models folder holds the size models and the forecasting ones, which are trained apart. */
public final class ModelsFolder {
  private ModelsFolder() {}

  /** Copies whichever of the two a folder lacks from another, so that it serves every goal. */
  public static void complete(Path folder, Path source) throws IOException {
    if (!hasSizeModels(folder) && hasSizeModels(source)) {
      copyModels(source, folder);
    }
    if (!Adviser.isIn(folder) && Adviser.isIn(source)) {
      copyModels(source.resolve(ForecastModels.FOLDER), folder.resolve(ForecastModels.FOLDER));
    }
  }

  /** Training may replace only models that this release reads: others may be a later one's. */
  public static void requireReplaceable(Path folder) {
    try {
      if (hasSizeModels(folder)) {
        Models.read(folder);
      }
      if (Adviser.isIn(folder)) {
        ForecastModels.read(folder);
      }
    } catch (MilestoneException unread) {
      throw new MilestoneException(
          folder
              + " holds models that are damaged, or of a later Milestone; move them, or name another folder with -o",
          unread);
    }
  }

  private static boolean hasSizeModels(Path folder) {
    return Files.exists(folder.resolve(Models.BOOK_FILE));
  }

  private static void copyModels(Path from, Path to) throws IOException {
    Files.createDirectories(to);
    try (Stream<Path> files = Files.list(from)) {
      for (Path file : files.filter(one -> one.toString().matches(".*\\.(onnx|json)")).toList()) {
        Files.copy(file, to.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
