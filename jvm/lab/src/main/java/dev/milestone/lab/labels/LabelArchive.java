package dev.milestone.lab.labels;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Scratch;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/**
 * Labels in a form fit to commit: a compressed database without IR or graphs. Exploring from one
 * compiles each unit once, for its graph, and measures no plan again.
 */
public final class LabelArchive {
  private LabelArchive() {}

  public static void write(LabelStore store, Path archive) throws IOException {
    try (Scratch scratch = Scratch.create()) {
      Path copy = scratch.path().resolve("labels.db");
      store.copyLabelsTo(copy);
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(archive))) {
        Files.copy(copy, out);
      }
    }
  }

  /** Makes a new database from the archive. */
  public static void unpack(Path archive, Path database) throws IOException {
    if (!Files.isRegularFile(archive)) {
      throw new MilestoneException(
          archive + " is not a file; name one that `milestone explore --export` wrote");
    }
    try (Scratch scratch = Scratch.create();
        InputStream in = new GZIPInputStream(Files.newInputStream(archive))) {
      Path copy = scratch.path().resolve("labels.db");
      Files.copy(in, copy);
      LabelStore.open(copy).close();
      Files.move(copy, database);
    } catch (MilestoneException refusal) {
      throw new MilestoneException(
          "cannot import " + archive + ", once unpacked: " + refusal.getMessage(), refusal);
    } catch (ZipException | EOFException damaged) {
      throw new MilestoneException(
          archive + " is truncated, or is not what `milestone explore --export` writes", damaged);
    }
  }
}
