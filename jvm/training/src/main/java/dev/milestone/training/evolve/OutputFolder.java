package dev.milestone.training.evolve;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.lab.format.VersionedJson;
import dev.milestone.lab.system.AtomicFile;
import dev.milestone.lab.system.Scratch;
import dev.milestone.training.ModelsFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The output folder: the best models so far, which always work, and the record of the rounds. */
final class OutputFolder {
  private static final String COURSE = "rounds.json";
  private static final String PLOT = "rounds.svg";

  private final Path folder;
  private final Path forecast;
  private final Path retired;
  private Course course;

  /**
   * Takes up a folder that an earlier run left, or fills a new one.
   *
   * @param from null to start without forecasting models
   * @param start names the start in the record
   */
  OutputFolder(Path folder, @Nullable Path from, String start) throws IOException {
    this.folder = folder;
    forecast = folder.resolve(ForecastModels.FOLDER);
    retired = folder.resolve(".retired");
    if (Adviser.isIn(folder)) {
      ForecastModels.read(folder); // Damaged or newer models are an error, and are not replaced.
    }
    boolean resumes = Files.exists(folder.resolve(COURSE));
    course =
        resumes
            ? VersionedJson.read(folder.resolve(COURSE), Course.class)
            : new Course(start, List.of());
    if (!course.start().equals(start) || (!resumes && Adviser.isIn(folder))) {
      throw new MilestoneException(
          "%s holds models that %s; name another folder with -o, and this one with --from to go on from them"
              .formatted(
                  folder,
                  resumes ? "evolved from " + course.start() : "`milestone evolve` did not write"));
    }
    Files.createDirectories(folder);
    replace(COURSE, VersionedJson.of(course));
    if (Files.exists(retired) && !Adviser.isIn(folder)) {
      Files.move(retired, forecast);
    }
    Scratch.remove(retired);
    try (Scratch next = next()) {
      if (from != null) {
        ModelsFolder.complete(next.path(), from);
      }
      if (!Adviser.isIn(folder) && Adviser.isIn(next.path())) {
        install(next.path());
      }
      ModelsFolder.complete(next.path(), Installation.current().models());
      Scratch.remove(next.path().resolve(ForecastModels.FOLDER));
      ModelsFolder.complete(folder, next.path());
    }
  }

  Path folder() {
    return folder;
  }

  Course course() {
    return course;
  }

  /** An empty folder on the same file system, for models that may follow. */
  Scratch next() throws IOException {
    Path next = folder.resolve(".next");
    Scratch.remove(next);
    return new Scratch(Files.createDirectory(next));
  }

  /** Two renames, so that no mix of old and new files is ever in place. */
  void install(Path models) throws IOException {
    if (Files.exists(forecast)) {
      Files.move(forecast, retired, StandardCopyOption.ATOMIC_MOVE);
    }
    Files.move(models.resolve(ForecastModels.FOLDER), forecast, StandardCopyOption.ATOMIC_MOVE);
    Scratch.remove(retired);
  }

  void record(Course.Round round) throws IOException {
    course = course.with(round);
    replace(PLOT, CoursePlot.toSvg(course));
    replace(COURSE, VersionedJson.of(course));
  }

  private void replace(String name, String text) throws IOException {
    AtomicFile.write(folder.resolve(name), text);
  }
}
