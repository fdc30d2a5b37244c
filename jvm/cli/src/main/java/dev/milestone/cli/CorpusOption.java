package dev.milestone.cli;

import dev.milestone.lab.corpus.Corpus;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --manifest} option of the commands that read a corpus. */
final class CorpusOption {
  @Option(
      names = "--manifest",
      paramLabel = "FILE",
      description = "Another corpus than the installed one.")
  @Nullable Path manifest;

  Corpus open() {
    return manifest == null ? Corpus.standard() : Corpus.open(manifest);
  }
}
