package dev.milestone.lab.learn;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.database.Archive;
import dev.milestone.lab.database.Database;
import dev.milestone.lab.database.Format;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The measured figures without any graph or state, and so with nothing of a program but the names
 * of its files and functions. Generated programs keep their source.
 */
public final class SpecimenArchive {
  private SpecimenArchive() {}

  public static void write(SpecimenStore store, Path archive) throws IOException {
    Archive.write(
        archive,
        file -> {
          store.database().execute("VACUUM INTO ?", file.toString());
          try (Database copy = Database.open(file, false, Format.SPECIMENS)) {
            copy.keepOnly(Format.SPECIMENS);
            copy.execute("UPDATE modules SET graph = NULL");
            copy.execute("UPDATE specimens SET stock = NULL, input = NULL");
            copy.execute("UPDATE labels SET candidate = NULL");
            copy.execute("VACUUM");
          }
        });
  }

  /**
   * Adds the archive's labels to a store that has none, and leaves alone one that has them already.
   * Their graphs and states must then be restored.
   */
  public static void read(Path archive, SpecimenStore store) throws IOException {
    Archive.read(
        archive,
        "milestone evolve --export",
        file -> {
          List<String> offered;
          try (SpecimenStore copy = SpecimenStore.open(file)) {
            offered = copy.workloads();
          }
          if (offered.isEmpty()) {
            throw new MilestoneException(
                "it holds no label of time; `milestone explore` imports those of size");
          }
          if (store.workloads().isEmpty()) {
            store.database().copyFrom(file, Format.SPECIMENS);
          } else if (!store.workloads().containsAll(offered)) {
            throw new MilestoneException(
                "the database has other labels already; name a new --database");
          }
        });
  }
}
