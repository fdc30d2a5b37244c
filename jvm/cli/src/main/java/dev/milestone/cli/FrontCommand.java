package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.lab.build.UserBuild;
import dev.milestone.lab.front.FrontSweep;
import dev.milestone.lab.front.PredictedFront;
import dev.milestone.lab.system.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "front",
    sortOptions = false,
    description = {
      "Writes plans that trade time, size and energy, without running your program.",
      "Their bytes are measured; their time and energy are predicted. Stock is left built."
    },
    footer = {
      "%nExamples:",
      "  milestone front --build make",
      "  milestone front -- clang-19 -O3 -c a.c"
    })
final class FrontCommand implements Callable<Integer> {
  @Option(
      names = "--build",
      paramLabel = "CMD",
      description = "Builds the program, with $CC and $CXX.")
  @Nullable String build;

  @Parameters(
      paramLabel = "COMPILE",
      showDefaultValue = Visibility.NEVER,
      description = "Instead of --build, after --: one clang command.")
  List<String> compile = List.of();

  @Option(
      names = "--artifact",
      paramLabel = "FILE",
      description = "The linked image whose size counts, instead of all that the build links.")
  @Nullable Path artifact;

  @Option(names = "--out", paramLabel = "FOLDER", description = "Where to write the plans.")
  Path out = Path.of("front");

  @Option(
      names = "--models",
      paramLabel = "FOLDER",
      description = "Other models than the shipped ones.")
  @Nullable Path models;

  @Option(names = "--json", description = "Print the front as JSON.")
  boolean json;

  @Option(names = "--quiet", description = "Show no progress.")
  boolean quiet;

  @Override
  public Integer call() throws IOException {
    if ((build == null) == compile.isEmpty()) {
      throw new MilestoneException(
          "give either --build CMD, or one compile after --, as in `-- clang-19 -O3 -c a.c`");
    }
    checkOut();
    Consumer<String> progress =
        quiet ? words -> {} : words -> System.err.println("milestone: " + words);
    PredictedFront front;
    try (Adviser adviser = Adviser.load(Installation.modelsOr(models))) {
      progress.accept("building stock");
      String command = build == null ? ShellWords.join(compile) : build;
      try (UserBuild user = UserBuild.open(command, Path.of("").toAbsolutePath(), artifact)) {
        front = FrontSweep.run(user, adviser, out, progress);
      }
    }
    System.out.print(json ? front.toJson() : front.toText());
    return 0;
  }

  private void checkOut() throws IOException {
    Path existing = Files.exists(out) ? out : out.toAbsolutePath().resolveSibling(".");
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new MilestoneException(
          "cannot write plans into " + out + "; give --out a folder, or a new name within one");
    }
    for (Path plan : FrontSweep.filesIn(out)) {
      OutputFile.checkPlan(plan);
    }
  }
}
