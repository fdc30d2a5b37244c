package dev.milestone.cli;

import static java.util.stream.Collectors.joining;

import dev.milestone.lab.corpus.Census;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Project;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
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
    description = "Fetches the corpus, compiles it with stock -Oz and lists what it holds.",
    footer = {
      "%nExamples:",
      "  milestone corpus --split validation",
      "  milestone corpus lz4 --units"
    })
final class CorpusCommand implements Callable<Integer> {
  private static final String HEADING = "%-12s %-10s %6s %9s %9s %7s  %s";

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

  @Mixin JsonOption json = new JsonOption();

  private record Compile(String unit, List<String> command) {}

  private record Contents(String name, Split split, String origin, String license, Census census) {}

  private record Counts(List<Contents> projects, Map<Split, Census> totals) {}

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
      listFolders(corpus, projects);
    } else if (unitsOnly) {
      listUnits(corpus, projects);
    } else {
      count(corpus, projects);
    }
    return 0;
  }

  private void listFolders(Corpus corpus, List<Project> projects) {
    Map<String, Path> folders = new LinkedHashMap<>();
    projects.forEach(project -> folders.put(project.name(), corpus.root(project)));
    json.print(
        Map.of("folders", folders),
        folders.values().stream().map(folder -> folder + "\n").collect(joining()));
  }

  private void listUnits(Corpus corpus, List<Project> projects) {
    List<Compile> units =
        projects.stream()
            .flatMap(project -> corpus.units(project, target).stream())
            .map(unit -> new Compile(unit.id(), unit.command()))
            .toList();
    json.print(
        Map.of("units", units),
        units.stream()
            .map(each -> each.unit() + "\t" + String.join("\t", each.command()) + "\n")
            .collect(joining()));
  }

  /** Takes minutes, so each line of the table is shown when it is known. */
  private void count(Corpus corpus, List<Project> projects) throws IOException {
    projects.forEach(corpus::root); // Fetch first, to keep its messages out of the table.
    json.say(
        HEADING.formatted("project", "split", "units", "functions", "bytes", "CPU s", "origin"));
    List<Contents> contents = new ArrayList<>();
    Map<Split, Census> totals = new EnumMap<>(Split.class);
    for (Project project : projects) {
      Census census = Census.EMPTY;
      for (Unit unit : corpus.units(project, target)) {
        census = census.plus(Census.of(unit));
      }
      String origin = project.origin().toString();
      say(project.name(), project.split(), census, origin + ", " + project.license());
      contents.add(
          new Contents(project.name(), project.split(), origin, project.license(), census));
      totals.merge(project.split(), census, Census::plus);
    }
    totals.forEach((part, census) -> say("total", part, census, ""));
    json.print(new Counts(contents, totals), "");
  }

  private void say(String name, Split split, Census census, String origin) {
    String seconds = String.format(Locale.ROOT, "%.1f", census.seconds());
    json.say(
        HEADING.formatted(
            name, split, census.units(), census.functions(), census.bytes(), seconds, origin));
  }
}
