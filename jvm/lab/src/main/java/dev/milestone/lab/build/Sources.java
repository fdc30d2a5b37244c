package dev.milestone.lab.build;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The files that a build read and did not make: sources, headers, linker scripts and libraries. */
final class Sources {
  private final Map<Path, String> digests = new TreeMap<>();
  private final Map<Path, Stamp> watched = new HashMap<>();
  private final String identity;

  /** A file that was written since the build started is generated, and may be so again. */
  Sources(Products products, String command, Path folder, FileTime started) throws IOException {
    Set<Path> made = new HashSet<>(products.steps().outputs());
    made.addAll(products.parts().keySet());
    made.addAll(products.copies().keySet());
    Set<String> facts = new TreeSet<>(List.of("build " + command));
    Set<Path> named = new HashSet<>();
    for (Step step : products.steps().all()) {
      facts.add(describe(step));
      named.addAll(inputs(step));
    }
    for (Path name : named) {
      Path file = Files.isRegularFile(name) ? name.toRealPath() : null;
      if (file != null && !made.contains(file) && !digests.containsKey(file)) {
        digests.put(file, Stamp.digest(file));
        facts.add(file + " " + digests.get(file));
        if (Stamp.changeTime(file).compareTo(started) < 0) {
          watched.put(file, Stamp.of(file));
        }
      }
    }
    Set<Path> programs = new HashSet<>(engine());
    products
        .steps()
        .all()
        .forEach(step -> step.tools().forEach(tool -> programs.add(Path.of(tool.words().get(0)))));
    for (Path program : programs) {
      facts.add(
          program.getFileName()
              + " "
              + (Files.isRegularFile(program) ? Stamp.digest(program) : ""));
    }
    identity =
        Stamp.digest(
            facts.stream()
                .map(fact -> fact.replace(folder.toString(), "."))
                .sorted()
                .collect(Collectors.joining("\n")));
  }

  String identity() {
    return identity;
  }

  /** Whether the build read this real path, and did not write it. */
  boolean has(Path file) {
    return watched.containsKey(file);
  }

  /** Trials of two versions of a program cannot be compared. */
  void requireUnchanged() throws IOException {
    for (Map.Entry<Path, Stamp> each : watched.entrySet()) {
      Path file = each.getKey();
      Stamp now = Stamp.of(file);
      if (!now.equals(each.getValue())) {
        if (!Files.exists(file) || !Stamp.digest(file).equals(digests.get(file))) {
          throw new MilestoneException(
              file
                  + " changed while it was being tuned; run `milestone tune` again, and tune a copy if you want to go on editing");
        }
        each.setValue(now);
      }
    }
  }

  /** Its flags, as the driver resolved them, without the names of temporary files. */
  private static String describe(Step step) {
    Set<String> temporary =
        step.tools().stream().map(tool -> tool.value("-o")).collect(Collectors.toSet());
    return step.folder()
        + step.tools().stream()
            .flatMap(tool -> tool.words().stream())
            .filter(word -> !temporary.contains(word) && !word.startsWith("-fmessage-length"))
            .map(word -> word.replaceFirst("^/.*/([^/]*\\.[oad])$", "$1"))
            .collect(Collectors.joining("\0"));
  }

  private static List<Path> inputs(Step step) throws IOException {
    List<String> names = new ArrayList<>();
    Path headers = step.notes().resolve("headers");
    if (Files.exists(headers)) {
      Step.text(headers).lines().forEach(line -> names.add(line.replaceAll("\\\\(.)", "$1")));
    }
    for (Tool tool : step.tools()) {
      boolean links = step.isLink() && tool.equals(step.lastTool());
      names.addAll(links ? linkInputs(tool) : List.of(tool.source(), tool.value("-include-pch")));
      tool.words().stream()
          .filter(word -> word.matches("-fprofile-(instrument-use-path|sample-use)=.*"))
          .forEach(word -> names.add(word.split("=", 2)[1]));
    }
    return names.stream().map(step.folder()::resolve).toList();
  }

  private static List<String> linkInputs(Tool linker) {
    List<String> names = new ArrayList<>();
    List<String> folders =
        linker.words().stream()
            .filter(word -> word.matches("-L.+"))
            .map(word -> word.substring(2) + "/")
            .toList();
    String before = "-o";
    for (String word : linker.words()) {
      if (word.startsWith("-l")) {
        folders.forEach(
            folder ->
                names.addAll(
                    List.of(
                        folder + "lib" + word.substring(2) + ".a",
                        folder + "lib" + word.substring(2) + ".so")));
      } else if (!before.matches("-o|--?Map|--dependency-file")) {
        names.add(word.replaceFirst("^(-T|--?(version-)?script=)", ""));
      }
      before = word;
    }
    return names;
  }

  /** What turns a plan into code. The jar's own bytes hold the time at which it was built. */
  private static List<Path> engine() {
    return List.of(Installation.current().home().resolve("lib/milestone/libmilestone-engine.so"));
  }
}
