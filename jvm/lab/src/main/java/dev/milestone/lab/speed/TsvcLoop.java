package dev.milestone.lab.speed;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.GccTestSuite;
import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.PackageCache;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * One loop of TSVC, from GCC's test suite. That copy is one file with its harness, and leans on an
 * attribute that clang ignores to keep the repeats from being optimised away. So it is cut apart.
 *
 * @param harness the folder of the files that replace the suite's own check
 */
record TsvcLoop(String name, int repeats, Path harness) implements SpeedWorkload.Sources {
  private static final String FOLDER = "gcc-12.2.0/gcc/testsuite/gcc.dg/vect/tsvc";
  private static final String FIRST_DEFINITION = "real_t sum1d(real_t arr[LEN_1D]){";
  private static final String OWN_CHECK = "real_t get_expected_result";
  private static final String REPEAT_BOUND = "nl < [^;]*iterations[^;]*;";

  @Override
  public MakeProject prepare(Path folder) throws IOException {
    Path suite = PackageCache.standard().files(GccTestSuite.ORIGIN).resolve(FOLDER);
    // The pragmas would turn GCC's vectoriser off.
    String header = Files.readString(suite.resolve("tsvc.h")).replaceAll("(?m)^#pragma GCC.*", "");
    String original = Files.readString(suite.resolve("vect-tsvc-" + name + ".c"));
    String loop = original.replaceAll(REPEAT_BOUND, "nl < " + repeats + ";");
    int definitions = header.indexOf(FIRST_DEFINITION);
    int check = header.indexOf(OWN_CHECK);
    if (definitions < 0 || check < definitions || loop.equals(original)) {
      throw new MilestoneException(
          suite + " is not laid out as in GCC 12.2; leave TSVC out with --group kernels,programs");
    }
    Files.createDirectories(folder);
    Files.writeString(folder.resolve("declarations.h"), header.substring(0, definitions));
    String support = "#include \"tsvc.h\"\n" + header.substring(definitions, check);
    // Every file includes the arrays' tentative definitions.
    List<String> flags = List.of("-w", "-fcommon", "-I" + folder, "-I" + harness);
    List<Unit> units =
        Stream.of(
                Files.writeString(folder.resolve("loop.c"), loop),
                Files.writeString(folder.resolve("support.c"), support),
                harness.resolve("harness.c"))
            .map(
                file ->
                    new Unit(
                        name,
                        Split.TEST,
                        Target.X86_64,
                        Language.C,
                        file.getFileName().toString(),
                        file,
                        flags))
            .toList();
    return new MakeProject(units, List.of(List.of()));
  }
}
