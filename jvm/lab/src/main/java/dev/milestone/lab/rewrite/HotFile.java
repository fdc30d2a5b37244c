package dev.milestone.lab.rewrite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A source that is worth a rewrite.
 *
 * @param name its path within the project
 * @param functions their shares of the time; none if only size counts
 */
record HotFile(String name, Map<String, Double> functions) {
  static final long MOST_BYTES = 1 << 20;
  private static final double LEAST_SHARE = 0.03;

  /**
   * The project's own sources, the hottest first, or without any heat the longest.
   *
   * @param definitions the functions of each source, by its real path
   * @param heat by job and function
   */
  static List<HotFile> in(
      Path folder, Map<Path, List<String>> definitions, Map<String, Map<String, Double>> heat)
      throws IOException {
    Map<Path, Map<String, Double>> shares = new TreeMap<>();
    for (Map.Entry<String, Map<String, Double>> job : heat.entrySet()) {
      Path named = folder.resolve(job.getKey().replaceFirst(" #\\d+$", ""));
      Path real = Files.exists(named) ? named.toRealPath() : named;
      // Under LTO the job is the link, and only a function's name tells its source.
      job.getValue()
          .forEach(
              (function, share) -> {
                Path source =
                    definitions.containsKey(real) ? real : definer(function, definitions, real);
                shares
                    .computeIfAbsent(source, none -> new TreeMap<>())
                    .merge(function, share, Double::sum);
              });
    }
    return definitions.keySet().stream()
        .filter(source -> source.startsWith(folder) && source.toFile().length() <= MOST_BYTES)
        .sorted(Comparator.comparingLong(source -> -source.toFile().length()))
        .map(
            source ->
                new HotFile(
                    folder.relativize(source).toString(), shares.getOrDefault(source, Map.of())))
        .filter(file -> heat.isEmpty() || file.share() >= LEAST_SHARE)
        // A patch could not name it.
        .filter(file -> file.name().chars().noneMatch(Character::isISOControl))
        .sorted(Comparator.comparingDouble(file -> -file.share()))
        .toList();
  }

  private static Path definer(String function, Map<Path, List<String>> definitions, Path unknown) {
    String stem = function.split("\\.", 2)[0];
    return definitions.entrySet().stream()
        .filter(source -> source.getValue().contains(stem))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(unknown);
  }

  private double share() {
    return functions.values().stream().mapToDouble(Double::doubleValue).sum();
  }
}
