package dev.milestone.lab.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** All that one build asked of our compiler, without the tests of its configuration. */
record Steps(List<Step> all) {
  /** Reads what a build under {@link Orders#learn} left. */
  static Steps read(Orders orders) throws IOException {
    Map<String, Step> steps = new TreeMap<>();
    Set<String> probes = new HashSet<>();
    try (Stream<Path> calls = Files.list(orders.calls())) {
      for (Path notes : calls.sorted().toList()) {
        Step step = Step.read(notes).orElse(null);
        if (step == null) {
          continue;
        }
        if ((step.succeeded() || Files.exists(orders.oversized(step))) && hasItsSources(step)) {
          steps.merge(step.key(), step, Step::withOutputsOf);
        } else {
          probes.add(step.key());
        }
      }
    }
    steps.keySet().removeAll(probes);
    for (Step step : steps.values()) {
      completeObjects(step);
      for (Tool tool : step.tools()) {
        tool.listHeaders(step.notes(), step.folder());
      }
    }
    return new Steps(steps.values().stream().sorted(Comparator.comparing(Step::output)).toList());
  }

  /** A script that tests the compiler deletes its program, or writes the next one over it. */
  private static boolean hasItsSources(Step step) throws IOException {
    FileTime started = Stamp.changeTime(step.notes().resolve("tools"));
    for (Tool compile : step.compiles()) {
      Path source = step.folder().resolve(compile.source());
      if (!Files.isRegularFile(source) || Stamp.changeTime(source).compareTo(started) > 0) {
        return false;
      }
    }
    return true;
  }

  /** A command that compiles and links leaves no objects, so they are compiled again. */
  private static void completeObjects(Step step) throws IOException {
    for (Tool compile : step.compiles()) {
      Path object = step.objectOf(compile);
      if (step.isLink()) {
        compile.compileTo(object, step.folder());
      }
      Staleness.dateAsTrial(object);
    }
  }

  List<Step> links() {
    return all.stream().filter(Step::isLink).toList();
  }

  List<Step> images() {
    return all.stream().filter(Step::makesImage).toList();
  }

  List<Path> outputs() {
    return all.stream().flatMap(step -> step.outputs().stream()).toList();
  }

  /** Libtool compiles a source twice, and both write the one dependency file. */
  List<Step> withTwins(Step step) {
    String target = step.lastTool().value("-MT");
    return target.endsWith(".lo")
        ? all.stream()
            .filter(
                other ->
                    other.folder().equals(step.folder())
                        && other.lastTool().value("-MT").equals(target))
            .toList()
        : List.of(step);
  }

  /** The commands that leave bitcode for a later link. */
  List<Step> bitcode() {
    return all.stream()
        .filter(step -> !step.isLink() && step.compiles().stream().anyMatch(Tool::emitsBitcode))
        .toList();
  }

  boolean usesThinLto() {
    return all.stream()
            .flatMap(step -> step.tools().stream())
            .anyMatch(tool -> tool.has("-flto=thin"))
        && all.stream().anyMatch(Step::loadsPlugin);
  }
}
