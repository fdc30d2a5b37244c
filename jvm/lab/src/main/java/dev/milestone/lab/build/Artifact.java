package dev.milestone.lab.build;

import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a build whose size counts.
 *
 * @param named the user's choice; without one, every program, or else every object
 */
record Artifact(@Nullable Path named) {
  /** A .bin or a .hex file stands for the image of the same name. */
  static Artifact of(@Nullable Path choice, Path folder, Products products) throws IOException {
    if (choice == null) {
      return new Artifact(null);
    }
    Path file =
        Files.exists(folder.resolve(choice))
            ? folder.resolve(choice).toRealPath()
            : Step.located(folder, choice.toString());
    List<Step> links = products.steps().images();
    Optional<Step> link =
        Stream.concat(
                links.stream().filter(each -> each.output().equals(file)),
                links.stream()
                    .filter(
                        each ->
                            Products.isNamedAfter(file, each)
                                && (Products.isFlashFormat(file) || !each.succeeded())))
            .findFirst();
    if (link.isPresent() && (!link.get().succeeded() || Files.exists(link.get().output()))) {
      return new Artifact(link.get().output());
    }
    if (Binutils.bytes(List.of(file)) == 0) {
      throw new MilestoneException(
          "the artifact %s %s; give --artifact a file that the build links%s"
              .formatted(
                  file,
                  Files.exists(file) ? "is no linked image" : "was not built",
                  links.isEmpty() ? "" : ", such as " + links.get(0).output()));
    }
    return new Artifact(file);
  }

  /** Its files after a build. A link that overflowed is there as what it would have made. */
  List<Path> files(Products products, Orders built) {
    Map<Path, Path> files = new TreeMap<>();
    for (Step link : products.steps().images()) {
      if (Files.exists(built.oversized(link))) {
        files.put(link.output(), built.oversized(link));
      } else if (Files.exists(link.output())) {
        files.put(link.output(), link.output());
      }
    }
    if (named != null) {
      return Stream.of(files.getOrDefault(named, named)).filter(Files::exists).toList();
    }
    // The programs may have been moved, or linked by another tool.
    Stream<Path> others =
        products.copies().isEmpty()
            ? products.steps().outputs().stream()
            : products.copies().keySet().stream();
    return files.isEmpty() ? others.filter(Files::exists).toList() : List.copyOf(files.values());
  }
}
