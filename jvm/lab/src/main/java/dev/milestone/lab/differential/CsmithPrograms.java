package dev.milestone.lab.differential;

import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** Random C programs without undefined behaviour, each of which prints a checksum of its state. */
public record CsmithPrograms(long seed) implements Source {
  @Override
  public Optional<Subject> subject(int number, Target target, Path scratch) throws IOException {
    SplittableRandom random = new SplittableRandom(seed * 1_000_003 + number);
    int csmithSeed = random.nextInt(Integer.MAX_VALUE);
    String name = csmithSeed + ".c";
    // Csmith takes the address of packed members, and reads a union's other member through
    // pointers. Both are undefined, so packing is off and so are the aliasing rules with unions.
    boolean unions = random.nextInt(4) == 0;
    Subprocess.in(scratch)
        .output(
            List.of(
                "csmith",
                "--seed",
                Integer.toString(csmithSeed),
                "--max-funcs",
                Integer.toString(random.nextInt(2, 7)),
                "--max-block-depth",
                Integer.toString(random.nextInt(2, 5)),
                "--max-array-dim",
                "2",
                "--no-packed-struct",
                "--no-argc",
                unions ? "--unions" : "--no-unions",
                "--output",
                name));
    List<String> flags = new ArrayList<>(target.compileFlags());
    flags.addAll(List.of("-w", "-I/usr/include/csmith"));
    if (unions) {
      flags.add("-fno-strict-aliasing");
    }
    Unit unit =
        new Unit("csmith", Split.TEST, target, Language.C, name, scratch.resolve(name), flags);
    return Optional.of(new Subject(unit, List.of()));
  }
}
