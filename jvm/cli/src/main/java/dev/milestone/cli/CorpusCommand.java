package dev.milestone.cli;

import dev.milestone.lab.corpus.Census;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Project;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code milestone corpus}. */
@Command(
    name = "corpus",
    description = "Fetches the corpus, compiles it with stock -Oz and lists what it holds.")
final class CorpusCommand implements Callable<Integer> {
  private static final String HEADING = "%-12s %-10s %6s %9s %9s %7s  %s%n";

  @Parameters(paramLabel = "PROJECT", description = "The projects to list, instead of all.")
  List<String> names = List.of();

  @Mixin CorpusOption manifest = new CorpusOption();

  @Option(names = "--split", description = "Only this split: ${COMPLETION-CANDIDATES}.")
  @Nullable Split split;

  @Option(names = "--target", description = "One of ${COMPLETION-CANDIDATES}.")
  Target target = Target.X86_64;

  @Option(names = "--units", description = "Compile nothing: print each unit's name and command.")
  boolean unitsOnly;

  @Option(names = "--folders", description = "Compile nothing: print each project's folder.")
  boolean foldersOnly;

  @Override
  public Integer call() throws IOException {
    Corpus corpus = manifest.open();
    List<Project> projects =
        (names.isEmpty()
                ? corpus.projects().stream().filter(project -> project.targets().contains(target))
                : names.stream().map(corpus::project))
            .filter(project -> split == null || project.split() == split)
            .toList();
    if (foldersOnly) {
      projects.forEach(project -> System.out.println(corpus.root(project)));
      return 0;
    }
    if (unitsOnly) {
      for (Project project : projects) {
        for (Unit unit : corpus.units(project, target)) {
          System.out.println(unit.id() + "\t" + String.join("\t", unit.command()));
        }
      }
      return 0;
    }
    projects.forEach(corpus::root); // Fetch first, to keep its messages out of the table.
    System.out.printf(
        HEADING, "project", "split", "units", "functions", "bytes", "CPU s", "origin");
    Map<Split, Census> totals = new EnumMap<>(Split.class);
    for (Project project : projects) {
      Census census = Census.EMPTY;
      for (Unit unit : corpus.units(project, target)) {
        census = census.plus(Census.of(unit));
      }
      print(project.name(), project.split(), census, project.origin() + ", " + project.license());
      totals.merge(project.split(), census, Census::plus);
    }
    totals.forEach((part, census) -> print("total", part, census, ""));
    return 0;
  }

  private static void print(String name, Split split, Census census, String origin) {
    String seconds = String.format(Locale.ROOT, "%.1f", census.seconds());
    System.out.printf(
        HEADING, name, split, census.units(), census.functions(), census.bytes(), seconds, origin);
  }
}
