package dev.milestone.lab.differential;

import dev.milestone.core.Installation;
import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.speed.Group;
import dev.milestone.lab.speed.SpeedWorkload;
import dev.milestone.lab.speed.Workloads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** The numeric kernels outside the test split, in turn, at small random sizes. */
public record KernelPrograms(Path folder, List<String> names, long seed) implements Source {
  public static KernelPrograms of(Installation installation, long seed) {
    return new KernelPrograms(
        installation.corpusManifest().toAbsolutePath().resolveSibling("../kernels").normalize(),
        Workloads.of(installation, null)
            .select(List.of(), List.of(Group.KERNELS), List.of(Split.TRAIN, Split.VALIDATION))
            .stream()
            .map(SpeedWorkload::name)
            .toList(),
        seed);
  }

  @Override
  public Optional<Subject> subject(int number, Target target, Path scratch) {
    SplittableRandom random = new SplittableRandom(seed * 1_000_003 + number).split();
    String name = names.get(number % names.size()) + ".c";
    List<String> flags = new ArrayList<>(target.compileFlags());
    flags.addAll(List.of("-DN=" + random.nextInt(17, 72), "-DSTEPS=" + random.nextInt(2, 20)));
    Unit unit =
        new Unit("kernels", Split.TRAIN, target, Language.C, name, folder.resolve(name), flags);
    return Optional.of(new Subject(unit, List.of()));
  }
}
