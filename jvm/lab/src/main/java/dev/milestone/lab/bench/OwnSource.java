package dev.milestone.lab.bench;

import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** The C files that the benchmark brings with it, as resources. */
final class OwnSource {
  private OwnSource() {}

  /** Writes the file into the folder. */
  static Unit unit(String name, Target target, Path folder) throws IOException {
    Path source = folder.resolve(name);
    try (InputStream text = Objects.requireNonNull(OwnSource.class.getResourceAsStream(name))) {
      Files.copy(text, source);
    }
    return new Unit("bench", Split.TEST, target, Language.C, name, source, target.compileFlags());
  }
}
