package dev.milestone.cli.doctor;

import dev.milestone.cli.doctor.Finding.Level;
import dev.milestone.core.Installation;
import dev.milestone.lab.system.Subprocess;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Checks the installed files against their checksums, and the class-data archive. */
final class InstallCheck {
  static final String REINSTALL = "install Milestone again; in a checkout, run ci/build";

  private static final int MOST_NAMED = 5;

  /** The class path and the options are those that native/Jvm.cpp gives. */
  private static final String START_FROM_ARCHIVE =
      "exec 200<.; unset JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS;"
          + " exec runtime/bin/java -XX:VMOptionsFile=jvm.options -Xmx64m -Xshare:on"
          + " -cp /proc/self/fd/200/jars/milestone-cli.jar -version";

  private InstallCheck() {}

  static List<Finding> contents(Installation installation) throws IOException {
    List<Finding> findings = new ArrayList<>();
    findings.add(contents(installation, "milestone", Level.PROBLEM));
    if (installation.hasTraining()) {
      findings.add(contents(installation, "milestone-training", Level.WARNING));
    } else {
      findings.add(
          new Finding(
              Level.NOTE,
              "milestone-training",
              "is not installed",
              "install it only if you want to train models or run the benchmarks"));
    }
    return findings;
  }

  private static Finding contents(Installation installation, String name, Level failing)
      throws IOException {
    Path list = installation.contents().resolve(name + ".sha256");
    if (!Files.isRegularFile(list)) {
      return new Finding(
          Level.WARNING, name, list + " is missing, so no file was checked", REINSTALL);
    }
    Result check =
        Subprocess.in(installation.home())
            .with(Map.of("LC_ALL", "C"))
            .run(
                List.of(
                    "sha256sum",
                    "--check",
                    "--quiet",
                    "--strict",
                    list.toAbsolutePath().toString()));
    if (check.status() == 0) {
      return Finding.ok(name, "every file in " + installation.home() + " is intact");
    }
    List<String> faults =
        check
            .output()
            .lines()
            .map(
                line ->
                    line.replace(": FAILED open or read", " is missing or unreadable")
                        .replace(": FAILED", " is damaged"))
            .toList();
    String found =
        faults.isEmpty()
            ? list + " is damaged"
            : String.join(", ", faults.subList(0, Math.min(MOST_NAMED, faults.size())));
    String more =
        faults.size() > MOST_NAMED ? ", and " + (faults.size() - MOST_NAMED) + " more" : "";
    return new Finding(failing, name, found + more, REINSTALL);
  }

  /**
   * The JVM passes over an archive that is out of date without a word, unless it is told not to.
   */
  static Finding archive(Installation installation) throws IOException {
    Result start =
        Subprocess.in(installation.home().resolve("lib/milestone"))
            .run(List.of("bash", "-c", START_FROM_ARCHIVE));
    if (start.status() == 0) {
      return Finding.ok("start-up", "the class-data archive is valid");
    }
    return new Finding(
        Level.WARNING,
        "start-up",
        "the class-data archive cannot be used, so every compile starts slowly; a copy that changes the jars' times does that",
        REINSTALL + ". To move an installed tree, use `cp -a` or `tar`");
  }
}
