package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Specimen.Kind;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.lab.learn.workloads.CompileCommands;
import dev.milestone.lab.learn.workloads.Curriculum;
import dev.milestone.lab.learn.workloads.ProgramsFolder;
import dev.milestone.lab.learn.workloads.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code milestone evolve} that say what is measured. */
final class WorkloadOptions {
  @Option(
      names = "--programs",
      paramLabel = "FOLDER",
      description =
          "Learn from your programs: the folder's C and C++ files, or what its programs.json lists.")
  @Nullable Path programs;

  @Option(
      names = "--compile-commands",
      paramLabel = "FILE",
      description = "Learn from the program that these compiles make.")
  @Nullable Path compileCommands;

  @Option(
      names = "--run",
      paramLabel = "CMD",
      description = "Runs that program, which it names as {program}. Repeatable.")
  @Nullable List<String> runs;

  @Option(
      names = "--link",
      paramLabel = "FLAGS",
      description = "What its link needs beside the objects. Without it, -lm.")
  @Nullable String link;

  @Option(
      names = "--exclude",
      paramLabel = "GLOB",
      description = "Sources that are not part of it. Repeatable.")
  @Nullable List<String> exclude;

  @Option(
      names = "--validation",
      paramLabel = "GLOB",
      description = "Its sources to validate on. Without it, every third function. Repeatable.")
  @Nullable List<String> validation;

  @Option(
      names = "--kinds",
      paramLabel = "KIND",
      split = ",",
      description = "Only these of generated, kernel and program.")
  List<Kind> kinds = List.of();

  @Option(
      names = "--workloads",
      paramLabel = "NAME",
      split = ",",
      description = "Only these, in this order.")
  List<String> names = List.of();

  @Option(
      names = "--splits",
      paramLabel = "SPLIT",
      split = ",",
      description = "Only train, or only validation.")
  List<Split> splits = List.of();

  @Option(
      names = "--generated",
      paramLabel = "N",
      description = "Fresh generated programs to train on in each round.")
  int generated = 30;

  @Option(
      names = "--generated-validation",
      paramLabel = "N",
      description = "Generated programs for validation, the same in all rounds.")
  int generatedValidation = 8;

  private final List<Workload> own = new ArrayList<>();

  /** Checks the options, and reads what they name. */
  void load() throws IOException {
    if (programs != null) {
      own.addAll(ProgramsFolder.read(programs));
    }
    if (compileCommands != null) {
      own.add(
          new CompileCommands(
                  compileCommands,
                  given(runs),
                  link == null ? "-lm" : link,
                  given(exclude),
                  given(validation))
              .workload());
    } else if (runs != null || link != null || exclude != null || validation != null) {
      throw new MilestoneException(
          "--run, --link, --exclude and --validation are for --compile-commands; a folder says such things in its programs.json");
    }
    if (generated < 0 || generatedValidation < 0) {
      throw new MilestoneException("--generated and --generated-validation must be 0 or more");
    }
    if (splits.contains(Split.TEST)) {
      throw new MilestoneException(
          "test workloads are never labelled; give --splits train or validation");
    }
  }

  List<Workload> ofRound(SpecimenStore store, int round) {
    List<Workload> all =
        new ArrayList<>(own.isEmpty() ? Curriculum.installed(Installation.current()) : own);
    if (kinds.isEmpty() ? own.isEmpty() : kinds.contains(Kind.GENERATED)) {
      all.addAll(Curriculum.generated(store, round, generated, generatedValidation));
    }
    List<Workload> chosen =
        (names.isEmpty() ? all.stream() : names.stream().distinct().map(name -> named(all, name)))
            .filter(workload -> kinds.isEmpty() || kinds.contains(workload.kind()))
            .filter(
                workload ->
                    splits.isEmpty()
                        || workload.split() == null
                        || splits.contains(workload.split()))
            .toList();
    if (chosen.isEmpty()) {
      throw new MilestoneException(
          "no workload fits --workloads, --kinds and --splits at once; leave one of them out");
    }
    return chosen;
  }

  /** Every workload that the database may have labels of. */
  List<Workload> known(SpecimenStore store) {
    List<Workload> all = new ArrayList<>(Curriculum.installed(Installation.current()));
    all.addAll(Curriculum.stored(store));
    all.addAll(own);
    return all;
  }

  /** Those of them that --workloads names, or else all. */
  List<Workload> named(SpecimenStore store) {
    List<Workload> all = known(store);
    return names.isEmpty() ? all : names.stream().distinct().map(name -> named(all, name)).toList();
  }

  boolean isAnyMeasured(SpecimenStore store, int round) {
    return ofRound(store, round).stream()
        .anyMatch(workload -> store.dossier(workload.name()).hasLabelsOf(round));
  }

  private static List<String> given(@Nullable List<String> values) {
    return values == null ? List.of() : values;
  }

  private static Workload named(List<Workload> all, String name) {
    return all.stream()
        .filter(workload -> workload.name().equals(name) || workload.name().endsWith("/" + name))
        .findFirst()
        .orElseThrow(
            () ->
                new MilestoneException(
                    "there is no train or validation workload named %s; there are %s"
                        .formatted(name, all.stream().map(Workload::name).toList())));
  }
}
