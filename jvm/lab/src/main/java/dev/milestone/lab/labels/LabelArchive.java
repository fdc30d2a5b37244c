package dev.milestone.lab.labels;

import dev.milestone.lab.database.Archive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Labels in a form fit to commit: a compressed database without IR or graphs. Exploring from one
 * compiles each unit once, for its graph, and measures no plan again.
 */
public final class LabelArchive {
  private LabelArchive() {}

  public static void write(LabelStore store, Path archive) throws IOException {
    Archive.write(archive, store::copyLabelsTo);
  }

  /** Makes a new database from the archive. */
  public static void unpack(Path archive, Path database) throws IOException {
    Archive.read(
        archive,
        "milestone explore --export",
        copy -> {
          LabelStore.open(copy).close();
          Files.move(copy, database);
        });
  }
}
