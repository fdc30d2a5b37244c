package dev.milestone.lab.build;

import static java.util.Objects.requireNonNull;

import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the build makes from our compiler's outputs with other tools, and what depends on what.
 * Dependence is judged by the stems of names, which at worst costs a needless link.
 *
 * @param parts archives and renamed objects, with the stems of what each holds
 * @param copies of linked images, as install, strip and objcopy make them
 */
record Products(Steps steps, Map<Path, Set<String>> parts, Map<Path, Copy> copies) {
  private static final String[] FLASH_FORMATS = {
    "bin", "hex", "ihex", "srec", "s19", "uf2", "dfu", "img"
  };

  /**
   * @param link the one that it comes from, if that can be told
   * @param exact whether it has that link's very bytes
   */
  record Copy(@Nullable Step link, boolean exact) {}

  /**
   * What a change to some steps reaches, those steps included.
   *
   * @param files to outdate, so that the build makes them again
   */
  record Reach(Set<Step> steps, Set<Path> files) {}

  /** Looks for the files that were written since a time. */
  static Products survey(Steps steps, Path folder, FileTime since) throws IOException {
    Set<Path> outputs = new HashSet<>(steps.outputs());
    Map<Path, Set<String>> parts = new TreeMap<>();
    Map<Path, Copy> copies = new TreeMap<>();
    boolean bareMetal =
        steps.all().stream().flatMap(step -> step.compiles().stream()).anyMatch(Tool::isBareMetal);
    for (Path file : candidates(steps, folder)) {
      boolean flashed = bareMetal && isFlashFormat(file);
      boolean awaited =
          flashed
              && steps.images().stream()
                  .anyMatch(link -> !link.succeeded() && isNamedAfter(file, link));
      if (outputs.contains(file)
          || !Files.exists(file)
          || (!awaited && Stamp.changeTime(file).compareTo(since) < 0)) {
        continue;
      }
      if (Tree.isObject(file) || Tree.hasEnding(file, "la")) {
        parts.put(file, Set.of(Tree.stem(file.toString())));
      } else if (Tree.hasEnding(file, "a")) {
        String members =
            Subprocess.in(folder).run(List.of("llvm-ar-19", "t", file.toString())).output();
        parts.put(file, members.lines().map(Tree::stem).collect(Collectors.toSet()));
      } else if (flashed || Tree.isImage(file)) {
        copies.put(file, originOf(file, steps.images()));
      }
    }
    return new Products(steps, parts, copies);
  }

  private static Set<Path> candidates(Steps steps, Path folder) throws IOException {
    Set<Path> files = new TreeSet<>(Tree.files(folder, Integer.MAX_VALUE));
    Set<Path> others = new TreeSet<>();
    for (Step step : steps.all()) {
      others.add(step.folder().toRealPath());
      others.add(requireNonNull(step.output().getParent()));
    }
    for (Path other : others) {
      // Others write to the temporary folder too.
      if (!other.startsWith(folder) && !other.equals(Path.of("/tmp"))) {
        files.addAll(Tree.files(other, folder.startsWith(other) ? 1 : 3));
      }
    }
    return files;
  }

  private static Copy originOf(Path file, List<Step> links) throws IOException {
    for (Step link : links) {
      if (Files.exists(link.output()) && Files.mismatch(file, link.output()) < 0) {
        return new Copy(link, true);
      }
    }
    List<Step> named = links.stream().filter(link -> isNamedAfter(file, link)).toList();
    List<Step> likely = named.isEmpty() ? links : named;
    return new Copy(likely.size() == 1 ? likely.get(0) : null, false);
  }

  static boolean isFlashFormat(Path file) {
    return Tree.hasEnding(file, FLASH_FORMATS);
  }

  static boolean isNamedAfter(Path file, Step link) {
    return Tree.stem(file.toString()).equals(Tree.stem(link.output().toString()));
  }

  /** Every file that a run might use, and that may differ between builds. */
  Set<Path> runFiles() {
    Set<Path> files = new TreeSet<>(copies.keySet());
    steps.images().forEach(link -> files.add(link.output()));
    return files;
  }

  Reach reach(Collection<Step> changed) {
    Set<Step> reached = new LinkedHashSet<>(changed);
    Set<Path> files = new TreeSet<>();
    changed.forEach(step -> files.addAll(step.outputs()));
    for (int known = 0; known < files.size(); ) {
      known = files.size();
      Set<String> stems = new HashSet<>();
      Set<Path> images = runFiles();
      files.stream()
          .filter(file -> !images.contains(file))
          .forEach(file -> stems.add(Tree.stem(file.toString())));
      parts.forEach(
          (part, members) -> {
            if (!Collections.disjoint(stems, members)) {
              files.add(part);
            }
          });
      for (Step link : steps.links()) {
        if (!reached.contains(link) && reads(link, stems)) {
          reached.add(link);
          files.add(link.output());
        }
      }
    }
    for (Step step : reached) {
      files.addAll(libtoolTargets(step.output()));
    }
    copies.forEach(
        (file, copy) -> {
          if (!changed.isEmpty() && (copy.link() == null || reached.contains(copy.link()))) {
            files.add(file);
          }
        });
    return new Reach(reached, files);
  }

  /** Libtool hides what it links in .libs, and gives make a script or a description instead. */
  private static List<Path> libtoolTargets(Path output) {
    Path folder = requireNonNull(output.getParent());
    return folder.endsWith(".libs") && !Tree.isObject(output)
        ? List.of(
            folder.resolveSibling(output.getFileName()),
            folder.resolveSibling(output.getFileName().toString().replaceFirst("\\.so.*", ".la")))
        : List.of();
  }

  private static boolean reads(Step link, Set<String> stems) {
    String before = "";
    for (String word : link.lastTool().words()) {
      String name =
          word.startsWith("-l:")
              ? word.substring(3)
              : word.startsWith("-l") ? "lib" + word.substring(2) + ".a" : word;
      if (!before.equals("-o")
          && !name.startsWith("-")
          && name.contains(".")
          && stems.contains(Tree.stem(name))) {
        return true;
      }
      before = word;
    }
    return false;
  }
}
