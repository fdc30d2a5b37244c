package dev.milestone.lab.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Replaces a file in one step, so that a run that is killed leaves the old one or the new. */
public final class AtomicFile {
  private AtomicFile() {}

  public static void write(Path file, String text) throws IOException {
    write(file, text.getBytes(UTF_8));
  }

  /** One writer at a time. The next one takes over the draft that a killed one left. */
  public static void write(Path file, byte[] bytes) throws IOException {
    Path draft = Files.write(file.resolveSibling("." + file.getFileName()), bytes);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
