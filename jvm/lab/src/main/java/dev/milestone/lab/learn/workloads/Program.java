package dev.milestone.lab.learn.workloads;

import dev.milestone.core.recording.Digest;
import dev.milestone.lab.corpus.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * How a workload is compiled, linked and run.
 *
 * @param linkFlags follow the objects
 * @param folder where it is linked and run
 * @param runs shell commands, in which {@code {program}} stands for the executable
 * @param heldOut the sources that are for validation, if the workload has no split
 */
public record Program(
    List<Source> sources,
    Language language,
    List<String> linkFlags,
    Path folder,
    List<String> runs,
    Set<String> heldOut) {
  Program(
      List<Source> sources,
      Language language,
      List<String> linkFlags,
      Path folder,
      List<String> runs) {
    this(sources, language, linkFlags, folder, runs, Set.of());
  }

  /** Changes when a source that gets labels is edited. It does not cover headers. */
  public String digest() throws IOException {
    StringBuilder digests = new StringBuilder();
    for (Source source : sources) {
      if (!source.isHarness()) {
        digests.append(Digest.of(Files.readAllBytes(source.file())));
      }
    }
    return Digest.of(digests.toString());
  }
}
