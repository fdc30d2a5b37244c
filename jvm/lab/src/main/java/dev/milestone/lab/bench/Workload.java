package dev.milestone.lab.bench;

import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Program;
import dev.milestone.lab.corpus.Project;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a benchmark compiles of one project.
 *
 * @param units those whose objects are reported
 * @param program absent if the project has none, or if the units are only a sample
 */
record Workload(String project, Target target, List<Unit> units, @Nullable Program program) {
  static Workload of(Corpus corpus, Project project, Target target, int every) {
    List<Unit> all = corpus.units(project, target);
    return new Workload(
        project.name(),
        target,
        IntStream.range(0, all.size()).filter(i -> i % every == 0).mapToObj(all::get).toList(),
        every == 1 ? corpus.program(project, target).orElse(null) : null);
  }

  /** The units, and after them the program's driver. */
  List<Unit> withDriver() {
    return program == null ? units : program.units();
  }

  /**
   * Links the program. Without one, a relocatable link keeps one copy of each inline function, as a
   * program's link would.
   *
   * @param linkerFlags as lld takes them
   */
  List<String> linkCommand(Row row, List<Path> objects, Path linked, List<String> linkerFlags)
      throws IOException {
    List<String> command = new ArrayList<>();
    if (program != null) {
      command.addAll(program.linkCommand(objects, linked));
      if (row.stock() == Row.LTO) {
        command.addAll(row.flags());
        command.add("-Wl,--gc-sections");
      }
      linkerFlags.forEach(flag -> command.addAll(List.of("-Xlinker", flag)));
      return command;
    }
    command.addAll(
        target == Target.WASM32
            ? List.of("wasm-ld-19")
            // A C library has several files that define the same function, for others to pick.
            : List.of("ld.lld-19", "--allow-multiple-definition"));
    command.addAll(List.of("-r", "-o", linked.toString()));
    command.addAll(linkerFlags);
    objects.forEach(object -> command.add(object.toString()));
    return command;
  }
}
