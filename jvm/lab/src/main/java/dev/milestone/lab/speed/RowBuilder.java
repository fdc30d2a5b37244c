package dev.milestone.lab.speed;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.run.Shell;
import dev.milestone.lab.speed.SpeedRow.Kind;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import dev.milestone.lab.speed.WorkloadResult.Making;
import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.ShellWords;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds one workload's rows with make, the tuned ones through the {@code milestone} command.
 *
 * @param folder the workload's; each row is built in a folder of its own within it, which keeps its
 *     objects and plans
 */
record RowBuilder(MakeProject project, Path folder, Selection selection, int trials, long seed) {
  static final String RUN = "./" + MakeProject.PROGRAM;

  /** The folder of the run that the profiled rows share. */
  static final String PROFILE = "profile";

  /** Where a row's finished program is kept. */
  Path program(SpeedRow row) {
    return folder.resolve("programs").resolve(row.toString());
  }

  Path work(SpeedRow row) {
    return folder.resolve(row.folder());
  }

  /** The file or folder from which {@code plan=} repeats a row of Milestone's. */
  Path plan(SpeedRow row) {
    return work(row).resolve(row.kind() == Kind.PLUGIN ? "plans" : row + "-plan.json");
  }

  /** The compiler's flags, without the plugin, in a folder within the workload's. */
  static List<String> flags(SpeedRow row) {
    boolean isPeer = row.kind() == Kind.CLANG || row.kind() == Kind.GCC;
    List<String> flags = new ArrayList<>(List.of((isPeer ? row.setting() : "-O3").split(" ", -1)));
    if (row.isProfiled()) {
      flags.add("-fprofile-use=../" + PROFILE + "/run.profdata");
    }
    return flags;
  }

  /** Throws {@link MilestoneException}, with the command's output, if the row cannot be built. */
  Entry build(SpeedRow row) throws IOException {
    long start = System.nanoTime();
    List<Double> course = List.of();
    Cost cost = null;
    if (row.kind() == Kind.TUNER) {
      // The folder may hold the database from which a killed search resumes.
      project.writeTo(work(row));
      course = tune(row, work(row));
    } else if (row.kind() != Kind.COPY) {
      cost = compile(row);
    }
    return keep(row, (double) (System.nanoTime() - start) / 1e9, course, cost, 0);
  }

  /** Takes the program that was just built in the row's folder. */
  Entry keep(SpeedRow row, double seconds, List<Double> course, @Nullable Cost cost, int warnings)
      throws IOException {
    boolean isCopy = row.kind() == Kind.COPY;
    Files.createDirectories(folder.resolve("programs"));
    Files.copy(
        isCopy ? program(SpeedRow.O3) : work(row).resolve(MakeProject.PROGRAM),
        program(row),
        StandardCopyOption.REPLACE_EXISTING);
    Making making = isCopy ? null : new Making(objectBytes(row), cost, warnings);
    return Entry.built(row, ObjectSize.of(program(row)).total(), seconds, course, making);
  }

  long objectBytes(SpeedRow row) throws IOException {
    return ObjectSize.of(project.objectsIn(work(row))).stream().mapToLong(ObjectSize::total).sum();
  }

  private Cost compile(SpeedRow row) throws IOException {
    if (row.isProfiled()) {
      takeProfile();
    }
    Scratch.remove(work(row));
    project.writeTo(work(row));
    List<String> flags = flags(row);
    String options = "";
    if (row.kind() == Kind.PLUGIN) {
      flags.add("-fpass-plugin=" + Installation.current().plugin().toAbsolutePath());
      options = selection.optionsOf(row) + ";record=" + plan(row);
    }
    return Cost.of(
        Subprocess.in(work(row)).with(Map.of("MILESTONE_OPTIONS", options, "MAKEFLAGS", "")),
        make(row.kind() == Kind.GCC, flags));
  }

  private void takeProfile() throws IOException {
    Path work = folder.resolve(PROFILE);
    if (!Files.exists(work.resolve("run.profdata"))) {
      project.writeTo(work);
      run(work, ShellWords.join(make(false, List.of("-O3", "-fprofile-generate"))));
      run(work, "LLVM_PROFILE_FILE=run.profraw " + project.command(RUN, 0));
      run(work, "llvm-profdata-19 merge run.profraw -o merged && mv merged run.profdata");
    }
  }

  private static List<String> make(boolean gcc, List<String> flags) {
    return List.of(
        "make",
        "-s",
        "-B",
        "CC=" + (gcc ? Language.C.gcc() : Language.C.clang()),
        "CXX=" + (gcc ? Language.CXX.gcc() : Language.CXX.clang()),
        "OPT=" + ShellWords.join(flags).replace("$", "$$"));
  }

  private List<Double> tune(SpeedRow row, Path work) throws IOException {
    String milestone = Installation.current().home().toAbsolutePath() + "/bin/milestone";
    String report = row + ".json";
    run(
        work,
        ("%s --objective speed --trials %s --seed %s %s --database trials.db --out %s-plan.json"
                + " --json --quiet >%s")
            .formatted(
                ShellWords.join(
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

  private static void run(Path work, String command) throws IOException {
    Shell.Result result = new Shell(work).run(command, Map.of(), Shell.NO_LIMIT);
    if (!result.succeeded()) {
      throw new MilestoneException(result.account(command));
    }
  }
}
