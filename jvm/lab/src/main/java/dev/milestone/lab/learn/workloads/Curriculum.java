package dev.milestone.lab.learn.workloads;

import dev.milestone.core.Installation;
import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.learn.Dossier;
import dev.milestone.lab.learn.Specimen.Kind;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.lab.learn.nests.NestProgram;
import dev.milestone.lab.learn.nests.NestWorkloads;
import dev.milestone.lab.run.SampledRuns;
import dev.milestone.lab.speed.Group;
import dev.milestone.lab.speed.MakeProject;
import dev.milestone.lab.speed.SpeedWorkload;
import dev.milestone.lab.speed.Workloads;
import dev.milestone.lab.system.ShellWords;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The workloads that come with Milestone, without those of the test split. */
public final class Curriculum {
  /** Round r trains on the seeds from r times this; validation has those below it. */
  private static final long SEEDS_PER_ROUND = 1_000_000;

  private Curriculum() {}

  /**
   * A round's own programs for training, and the validation programs that all rounds share. They
   * are interleaved, so that a campaign that is cut short has some of both.
   */
  public static List<Workload> generated(
      SpecimenStore store, int round, int train, int validation) {
    List<Workload> workloads = new ArrayList<>();
    for (int trained = 0, validated = 0; trained < train || validated < validation; ) {
      if (validated == validation
          || (trained < train && (long) trained * validation <= (long) validated * train)) {
        workloads.add(generated(store, round * SEEDS_PER_ROUND + trained, Split.TRAIN, trained));
        trained++;
      } else {
        workloads.add(generated(store, validated, Split.VALIDATION, validated));
        validated++;
      }
    }
    return workloads;
  }

  /** The database's copy comes first, so that labels outlast a change of the generator. */
  private static Workload generated(SpecimenStore store, long seed, Split split, int position) {
    NestProgram program = NestWorkloads.program(seed);
    String text =
        store
            .dossier(program.name())
            .cover()
            .map(Dossier.Cover::generated)
            .orElse(String.join(" ", program.flags()) + "\n" + program.source());
    return generated(program.name(), text, split, position);
  }

  /** Every generated program that the database has labels of, to be compiled again. */
  public static List<Workload> stored(SpecimenStore store) {
    List<Workload> workloads = new ArrayList<>();
    for (String name : store.workloads(Kind.GENERATED)) {
      Dossier dossier = store.dossier(name);
      String text = Objects.requireNonNull(dossier.cover().orElseThrow().generated());
      dossier.subjects().stream()
          .findFirst()
          .ifPresent(any -> workloads.add(generated(name, text, any.split(), 0)));
    }
    return workloads;
  }

  private static Workload generated(String name, String text, Split split, int position) {
    String[] parts = text.split("\n", 2);
    return new Workload(
        name,
        Kind.GENERATED,
        split,
        position,
        text,
        folder -> {
          Path file = Files.writeString(folder.resolve("nests.c"), parts[1]);
          List<String> command = new ArrayList<>(List.of(Language.C.clang()));
          command.addAll(List.of(parts[0].split(" ", -1)));
          command.addAll(List.of("-c", file.toString()));
          Source source = new Source("nests.c", file, folder, command, false);
          return new Program(
              List.of(source), Language.C, List.of("-lm"), folder, List.of(SampledRuns.PROGRAM));
        });
  }

  /** The kernels and real programs of the speed benchmark. */
  public static List<Workload> installed(Installation installation) {
    List<Workload> workloads = new ArrayList<>();
    for (SpeedWorkload each : Workloads.of(installation, null).all()) {
      if (each.split() != Split.TEST) {
        Kind kind = each.group() == Group.PROGRAMS ? Kind.PROGRAM : Kind.KERNEL;
        long position =
            workloads.stream()
                .filter(other -> other.kind() == kind && other.split() == each.split())
                .count();
        workloads.add(
            new Workload(
                each.name(),
                kind,
                each.split(),
                (int) position,
                null,
                folder -> program(each.sources().prepare(folder), folder)));
      }
    }
    return workloads;
  }

  private static Program program(MakeProject project, Path folder) {
    List<Source> sources = new ArrayList<>();
    for (Unit unit : project.units()) {
      List<String> command = unit.command();
      command.add(1, "-O3");
      sources.add(
          new Source(unit.name(), unit.source(), folder, command, unit.name().equals("driver")));
    }
    boolean anyCxx = project.units().stream().anyMatch(unit -> unit.language() == Language.CXX);
    // The executable's name is put in, quoted, when it is known.
    String run = SampledRuns.PROGRAM + " " + ShellWords.join(project.inputs().get(0));
    return new Program(
        sources, anyCxx ? Language.CXX : Language.C, List.of("-lm"), folder, List.of(run.strip()));
  }
}
