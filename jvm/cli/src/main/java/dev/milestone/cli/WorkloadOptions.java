package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Specimen.Kind;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.lab.learn.workloads.Curriculum;
import dev.milestone.lab.learn.workloads.Workload;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options of {@code milestone evolve} that say what is measured. */
final class WorkloadOptions {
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

  void check() {
    if (generated < 0 || generatedValidation < 0) {
      throw new MilestoneException("--generated and --generated-validation must be 0 or more");
    }
    if (splits.contains(Split.TEST)) {
      throw new MilestoneException(
          "test workloads are never labelled; give --splits train or validation");
    }
  }

  List<Workload> ofRound(SpecimenStore store, int round) {
    List<Workload> all = new ArrayList<>(Curriculum.installed(Installation.current()));
    if (kinds.isEmpty() || kinds.contains(Kind.GENERATED)) {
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
    return all;
  }

  private static Workload named(List<Workload> all, String name) {
    return all.stream()
        .filter(workload -> workload.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new MilestoneException(
                    "there is no train or validation workload named %s; there are %s"
                        .formatted(name, all.stream().map(Workload::name).toList())));
  }
}
