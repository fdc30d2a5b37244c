package dev.milestone.lab.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What llvm-nm and llvm-size say of a build's files. */
final class Binutils {
  private static final int FILES_AT_ONCE = 500;
  private static final Pattern FUNCTION = Pattern.compile("(.*): +[-0-9a-f]+ [tTwWi] ([^$].*)");

  private Binutils() {}

  /** The functions that each file defines. A file that is no object has none. */
  static Map<Path, List<String>> functions(List<Path> files) throws IOException {
    Map<Path, List<String>> functions = new HashMap<>();
    for (int from = 0; from < files.size(); from += FILES_AT_ONCE) {
      List<Path> some = files.subList(from, Math.min(files.size(), from + FILES_AT_ONCE));
      for (String line :
          run(List.of("llvm-nm-19", "-A", "--defined-only"), some).lines().toList()) {
        Matcher function = FUNCTION.matcher(line);
        if (function.matches()) {
          functions
              .computeIfAbsent(Path.of(function.group(1)), file -> new ArrayList<>())
              .add(function.group(2));
        }
      }
    }
    return functions;
  }

  /** Text plus data of them all. A file that is no object counts nothing. */
  static long bytes(Collection<Path> files) throws IOException {
    return files.isEmpty()
        ? 0
        : run(List.of("llvm-size-19", "--format=berkeley"), files)
            .lines()
            .map(line -> line.strip().split("\\s+", 3))
            .filter(row -> row.length == 3 && row[0].matches("\\d+"))
            .mapToLong(row -> Long.parseLong(row[0]) + Long.parseLong(row[1]))
            .sum();
  }

  private static String run(List<String> tool, Collection<Path> files) throws IOException {
    List<String> command = new ArrayList<>(tool);
    files.forEach(file -> command.add(file.toString()));
    return new String(
        Subprocess.in(Path.of("/")).run(command).output().getBytes(ISO_8859_1), UTF_8);
  }
}
