package dev.milestone.lab.database;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.system.Scratch;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** A compressed copy of a database, fit to commit. */
public final class Archive {
  /** Takes a database file that lies in a scratch folder. */
  public interface Use {
    void accept(Path copy) throws IOException;
  }

  private Archive() {}

  /** Compresses the file that {@code copier} writes. */
  public static void write(Path archive, Use copier) throws IOException {
    try (Scratch scratch = Scratch.create()) {
      Path copy = scratch.path().resolve("labels.db");
      copier.accept(copy);
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(archive))) {
        Files.copy(copy, out);
      }
    }
  }

  /** Unpacks an archive for the reader. Errors name the command that writes such archives. */
  public static void read(Path archive, String command, Use reader) throws IOException {
    if (!Files.isRegularFile(archive)) {
      throw new MilestoneException(
          archive + " is not a file; name one that `" + command + "` wrote");
    }
    try (Scratch scratch = Scratch.create();
        InputStream in = new GZIPInputStream(Files.newInputStream(archive))) {
      Path copy = scratch.path().resolve("labels.db");
      Files.copy(in, copy);
      reader.accept(copy);
    } catch (MilestoneException refusal) {
      throw new MilestoneException(
          "cannot import " + archive + ", once unpacked: " + refusal.getMessage(), refusal);
    } catch (ZipException | EOFException damaged) {
      throw new MilestoneException(
          archive + " is truncated, or is not what `" + command + "` writes", damaged);
    }
  }
}
