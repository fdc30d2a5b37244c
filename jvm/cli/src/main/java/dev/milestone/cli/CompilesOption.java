package dev.milestone.cli;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.search.StockRule;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Project;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The compiles that a command works on: one of the user's, or the units of some projects. */
final class CompilesOption {
  /** Work on a compile that is stopped before its first optimisation. */
  interface Job {
    void run(String name, Compilation clang) throws IOException, Unmeasurable;
  }

  @Parameters(
      paramLabel = "COMPILE",
      description = "After --, a clang command for one source, at -O1 or above.")
  private List<String> command = List.of();

  @Option(
      names = "--projects",
      paramLabel = "NAME",
      split = ",",
      description = "Instead, the units of these projects of the corpus, at -Oz for x86-64.")
  private List<String> projects = List.of();

  @Option(names = "--every", paramLabel = "N", description = "Take every N-th unit of a project.")
  private int every = 1;

  @Mixin private CorpusOption manifest = new CorpusOption();

  /**
   * The files that the command names, which no output may replace. Wrong options fail here, before
   * the output is opened.
   */
  List<Path> inputs() {
    check();
    return command.stream().map(Path::of).filter(Files::isRegularFile).toList();
  }

  /** The project of a unit that a job was given, or else the file itself. */
  String groupOf(String name) {
    return projects.isEmpty() ? name : name.substring(0, name.indexOf('/'));
  }

  boolean isGiven() {
    return !command.isEmpty() || !projects.isEmpty();
  }

  /** A unit that must be stock is passed over, and a user's compile is an error. */
  void forEach(Job job) throws IOException {
    check();
    if (!command.isEmpty()) {
      try (Compilation clang = Compilation.start(command)) {
        run(job, clang.facts().source(), clang);
      } catch (Unmeasurable stock) {
        throw new MilestoneException(
            "no model is asked in this compile, since " + stock.getMessage());
      }
      return;
    }
    Corpus corpus = manifest.open();
    for (Project project : projects.stream().map(corpus::project).toList()) {
      List<Unit> units = corpus.units(project, Target.X86_64);
      for (int index = 0; index < units.size(); index += every) {
        Unit unit = units.get(index);
        List<String> compile = unit.command();
        compile.addAll(List.of("-Oz", "-o", "/dev/null"));
        try (Compilation clang = Compilation.start(compile)) {
          run(job, unit.id(), clang);
        } catch (Unmeasurable stock) {
          System.err.println(unit.id() + " is left out, since " + stock.getMessage());
        }
      }
    }
  }

  private void check() {
    if (command.isEmpty() == projects.isEmpty() || every < 1) {
      throw new MilestoneException(
          "give either a compile, as in `-- clang-19 -Oz -c a.c`, or --projects with --every 1 or more");
    }
  }

  private static void run(Job job, String name, Compilation clang)
      throws IOException, Unmeasurable {
    Optional<String> reason = StockRule.reason(clang);
    if (reason.isPresent()) {
      throw new Unmeasurable(reason.get());
    }
    job.run(name, clang);
  }
}
