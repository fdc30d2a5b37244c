package dev.milestone.lab.speed;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.corpus.Scratch;
import dev.milestone.lab.run.Shell;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Builds one workload's rows with make, the tuned ones through the {@code milestone} command.
 *
 * @param folder the workload's; each row is built in a folder of its own within it
 */
record RowBuilder(MakeProject project, Path folder, int trials, long seed) {
  private static final String RUN = "./" + MakeProject.PROGRAM;

  /** Where a row's finished program is kept. */
  Path program(SpeedRow row) {
    return folder.resolve("programs").resolve(row.toString());
  }

  /** Throws {@link MilestoneException}, with the command's output, if the row cannot be built. */
  Entry build(SpeedRow row) throws IOException {
    long start = System.nanoTime();
    Path work = folder.resolve(row.folder());
    Files.createDirectories(folder.resolve("programs"));
    List<Double> course = List.of();
    if (row.kind() == SpeedRow.Kind.TUNER) {
      // The folder stays: it has the plan, and the database from which a killed search resumes.
      project.writeTo(work);
      course = tune(row, work);
      keep(work.resolve(MakeProject.PROGRAM), row);
    } else if (row.kind() == SpeedRow.Kind.COPY) {
      keep(program(SpeedRow.O3), row);
    } else {
      try (Scratch scratch = new Scratch(work)) {
        project.writeTo(scratch.path());
        compile(row, work);
        keep(work.resolve(MakeProject.PROGRAM), row);
      }
    }
    double seconds = (double) (System.nanoTime() - start) / 1e9;
    return new Entry(row, null, ObjectSize.of(program(row)).total(), seconds, course, List.of());
  }

  private void compile(SpeedRow row, Path work) throws IOException {
    if (row.kind() == SpeedRow.Kind.PGO) {
      run(work, make(row, " -fprofile-generate"));
      run(work, "LLVM_PROFILE_FILE=run.profraw " + project.command(RUN, 0));
      run(work, "llvm-profdata-19 merge run.profraw -o run.profdata");
      run(work, make(row, " -fprofile-use=run.profdata"));
    } else {
      run(work, make(row, ""));
    }
  }

  private static String make(SpeedRow row, String moreFlags) {
    boolean gcc = row.kind() == SpeedRow.Kind.GCC;
    return "make -s -B CC=%s CXX=%s OPT='%s'"
        .formatted(
            gcc ? Language.C.gcc() : Language.C.clang(),
            gcc ? Language.CXX.gcc() : Language.CXX.clang(),
            row.setting() + moreFlags);
  }

  private List<Double> tune(SpeedRow row, Path work) throws IOException {
    String milestone = Installation.current().home().toAbsolutePath() + "/bin/milestone";
    String report = row + ".json";
    run(
        work,
        ("%s --objective speed --trials %s --seed %s %s --database trials.db --out %s-plan.json"
                + " --json --quiet >%s")
            .formatted(
                MakeProject.quote(
                    List.of(
                        milestone, "tune", "--build", "make", "--run", project.command(RUN, 0))),
                row == SpeedRow.RANDOM_TWICE ? 2 * trials : trials,
                seed,
                row.setting(),
                row,
                report));
    List<Double> course = new ArrayList<>();
    JsonElement json = JsonParser.parseString(Files.readString(work.resolve(report)));
    for (JsonElement step : json.getAsJsonObject().getAsJsonArray("course")) {
      JsonElement best = step.getAsJsonObject().get("bestTimeRatio");
      course.add(best.isJsonNull() ? 1 : best.getAsDouble());
    }
    return course;
  }

  private void keep(Path built, SpeedRow row) throws IOException {
    Files.copy(built, program(row), StandardCopyOption.REPLACE_EXISTING);
  }

  private static void run(Path work, String command) throws IOException {
    Shell.Result result = new Shell(work).run(command, Map.of(), Shell.NO_LIMIT);
    if (!result.succeeded()) {
      throw new MilestoneException(
          "`%s` %s:\n%s".formatted(command, result.ending(), result.transcript()));
    }
  }
}
