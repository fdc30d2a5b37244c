package dev.milestone.lab.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.milestone.lab.corpus.GccTestSuite;
import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.PackageCache;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Self-checking C programs in the style of GCC's torture tests, in a seeded order. */
public final class TorturePrograms implements Source {
  /** The flags, of those that a test may ask for, that define what is otherwise undefined. */
  private static final Pattern DIALECT =
      Pattern.compile("-f(wrapv|no-strict-overflow|no-strict-aliasing|signed-char)\\b");

  private final List<Path> files;

  /** The {@code .c} files of a folder. */
  public TorturePrograms(Path folder, long seed) throws IOException {
    try (Stream<Path> all = Files.list(folder.toAbsolutePath())) {
      files = new ArrayList<>(all.filter(file -> file.toString().endsWith(".c")).sorted().toList());
    }
    Collections.shuffle(files, new Random(seed));
  }

  /** GCC's own, which are fetched if need be. */
  public static TorturePrograms ofGcc(PackageCache cache, long seed) throws IOException {
    return new TorturePrograms(
        cache.files(GccTestSuite.ORIGIN).resolve(GccTestSuite.TORTURE), seed);
  }

  @Override
  public Optional<Subject> subject(int number, Target target, Path scratch) throws IOException {
    if (number >= files.size()) {
      return Optional.empty();
    }
    Path file = files.get(number);
    List<String> flags = new ArrayList<>(target.compileFlags());
    flags.addAll(List.of("-w", "-std=gnu89"));
    DIALECT
        .matcher(Files.readString(file, ISO_8859_1))
        .results()
        .map(MatchResult::group)
        .forEach(flags::add);
    String name = file.getFileName().toString();
    return Optional.of(
        new Subject(
            new Unit("torture", Split.TEST, target, Language.C, name, file, flags), List.of()));
  }
}
