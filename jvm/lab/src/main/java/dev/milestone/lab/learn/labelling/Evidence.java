package dev.milestone.lab.learn.labelling;

import dev.milestone.lab.learn.workloads.Source;
import dev.milestone.lab.learn.workloads.Workload;
import dev.milestone.lab.system.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Keeps what is needed to look into a build that misbehaved. */
final class Evidence {
  private Evidence() {}

  /** Returns a new folder with a report, the sources that had recipes, and the executable. */
  static Path keep(Path failures, Workload workload, Rig rig, Candidate candidate)
      throws IOException {
    Path folder =
        Files.createTempDirectory(Files.createDirectories(failures), plain(workload.name()) + "-");
    StringBuilder report = new StringBuilder(workload.name() + ": " + candidate.failure + "\n");
    for (Map.Entry<String, HotModule.Version> version : candidate.versions.entrySet()) {
      Source source = rig.module(version.getKey()).source();
      Files.write(folder.resolve(plain(source.name())), Files.readAllBytes(source.file()));
      report.append("\n").append(ShellWords.join(HotModule.command(source))).append("\n");
      version
          .getValue()
          .plan()
          .functions()
          .forEach((function, recipe) -> report.append("  %s: %s\n".formatted(function, recipe)));
    }
    if (candidate.executable != null) {
      Files.copy(candidate.executable, folder.resolve("program.out"));
    }
    Files.writeString(folder.resolve("report.txt"), report);
    return folder;
  }

  private static String plain(String name) {
    return name.replaceAll("[^\\w.-]", "_");
  }
}
