package dev.milestone.lab.build;

import static java.util.Objects.requireNonNull;

import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The modules of a build that a plan can change, and the steps in which each is compiled. */
final class Jobs {
  /** Runs lld, given the flags that were added for clang's driver. */
  private static final String AS_DRIVER =
      "n=$#; for a; do case $a in -fpass-plugin=*) ;; *) set -- \"$@\" \"${a#-Wl,}\";; esac; done;"
          + " shift $n; exec \"$0\" \"$@\"";

  /**
   * Where a job's code is generated.
   *
   * @param compile absent for the link under LTO
   * @param carrier a step that gives that link some bitcode
   */
  record Site(Step step, @Nullable Tool compile, @Nullable Step carrier) {}

  private final Map<String, Job> jobs = new TreeMap<>();
  private final Map<String, List<Site>> sites = new HashMap<>();
  private final Path folder;

  Jobs(Products products, Orders learnt, Path folder) throws IOException {
    this.folder = folder;
    addCompiles(products.steps());
    Map<String, Step> carriers = new HashMap<>();
    for (Step bitcode : products.steps().bitcode()) {
      products
          .reach(List.of(bitcode))
          .steps()
          .forEach(step -> carriers.putIfAbsent(step.key(), bitcode));
    }
    for (Step link : products.steps().links()) {
      Step carrier = carriers.get(link.key());
      if (link.loadsPlugin()
          && (carrier != null || link.compiles().stream().anyMatch(Tool::emitsBitcode))) {
        addLink(link, carrier, link.succeeded() ? learnt.image(link) : learnt.oversized(link));
      }
    }
  }

  List<Job> all() {
    return List.copyOf(jobs.values());
  }

  List<Site> sitesOf(Job job) {
    return requireNonNull(sites.get(job.name()), job.name());
  }

  /** A source that is compiled twice in one way has one entry in a plan, so it is one job. */
  private void addCompiles(Steps steps) throws IOException {
    Map<String, List<Site>> alike = new LinkedHashMap<>();
    for (Step step : steps.all()) {
      for (Tool compile : step.compiles()) {
        if (compile.optimises() && !compile.emitsBitcode()) {
          alike
              .computeIfAbsent(
                  step.folder() + " " + compile.writingTo(Path.of("out")), key -> new ArrayList<>())
              .add(new Site(step, compile, null));
        }
      }
    }
    List<Path> objects = new ArrayList<>();
    alike
        .values()
        .forEach(
            same ->
                objects.add(same.get(0).step().objectOf(requireNonNull(same.get(0).compile()))));
    Map<Path, List<String>> symbols = Binutils.functions(objects);
    for (List<Site> same : alike.values()) {
      Step step = same.get(0).step();
      Tool compile = requireNonNull(same.get(0).compile());
      add(
          Step.located(step.folder(), compile.source()),
          same,
          compile.writingTo(step.notes().resolve(step.tools().indexOf(compile) + ".resident")),
          symbols.getOrDefault(step.objectOf(compile), List.of()));
    }
  }

  private void addLink(Step link, @Nullable Step carrier, Path image) throws IOException {
    Map<String, Path> objects = new HashMap<>();
    link.compiles().forEach(compile -> objects.put(compile.value("-o"), link.objectOf(compile)));
    assemble(link, objects);
    List<String> words = link.lastTool().words();
    StringBuilder arguments = new StringBuilder();
    for (String word : words.subList(1, words.size())) {
      Path copy = objects.getOrDefault(word, link.copyOf(word));
      String input = Files.isRegularFile(copy) && Tree.isLinkInput(copy) ? copy.toString() : word;
      arguments.append('"').append(input.replaceAll("[\"\\\\]", "\\\\$0")).append("\"\n");
    }
    // Not through the driver, which deletes the user's program when its linker is stopped.
    Path file = Files.writeString(link.notes().resolve("link.rsp"), arguments);
    add(
        link.output(),
        List.of(new Site(link, null, carrier)),
        List.of("sh", "-c", AS_DRIVER, words.get(0), "@" + file),
        Binutils.functions(List.of(image)).getOrDefault(image, List.of()));
  }

  /** Makes the objects of the assembly files that the link's command names. */
  private static void assemble(Step link, Map<String, Path> objects) throws IOException {
    for (Tool tool : link.tools().subList(0, link.tools().size() - 1)) {
      if (!tool.compiles()) {
        Path file = link.objectOf(tool);
        List<String> command = tool.writingTo(file);
        command.replaceAll(word -> objects.containsKey(word) ? objects.get(word).toString() : word);
        Subprocess.in(link.folder()).output(command);
        objects.put(tool.value("-o"), file);
      }
    }
  }

  private void add(Path file, List<Site> where, List<String> command, List<String> symbols) {
    String path = (file.startsWith(folder) ? folder.relativize(file) : file).toString();
    String name = path;
    for (int number = 2; jobs.containsKey(name); number++) {
      name = path + " #" + number;
    }
    Site first = where.get(0);
    Tool compile = first.compile();
    jobs.put(
        name,
        new Job(
            name,
            compile == null,
            first.step().folder(),
            List.copyOf(command),
            compile == null ? Map.of() : compile.environment(),
            symbols));
    sites.put(name, where);
  }
}
