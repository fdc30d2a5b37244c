package dev.milestone.lab.differential;

import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Program;
import dev.milestone.lab.corpus.Project;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/**
 * The corpus's programs in turn, each time with another of its units under test. Larger units tend
 * to come first. All are built for one target, since the rest of a program is costly to compile.
 */
public final class CorpusPrograms implements Source {
  private final Corpus corpus;
  private final Target target;
  private final List<Project> projects;
  private final long seed;
  private final Path objects;
  private final Map<String, List<Subject>> built = new HashMap<>();

  /** The folder receives stock's objects, and must outlast the campaign. */
  public CorpusPrograms(
      Corpus corpus, List<Project> projects, Target target, long seed, Path objects) {
    this.corpus = corpus;
    this.projects = projects.stream().filter(project -> project.hasProgram(target)).toList();
    this.target = target;
    this.seed = seed;
    this.objects = objects;
  }

  @Override
  public synchronized Optional<Subject> subject(int number, Target ignored, Path scratch)
      throws IOException {
    if (projects.isEmpty()) {
      return Optional.empty();
    }
    Project project = projects.get(number % projects.size());
    List<Subject> subjects = built.get(project.name());
    if (subjects == null) {
      subjects = subjects(corpus.program(project, target).orElseThrow());
      built.put(project.name(), subjects);
    }
    return subjects.stream().skip(number / projects.size()).findFirst();
  }

  private List<Subject> subjects(Program program) throws IOException {
    List<Path> all = new ArrayList<>();
    for (Unit unit : program.units()) {
      Path object = objects.resolve(program.project() + all.size() + ".o");
      all.add(object);
      // A library of one unit is never among the rest.
      if (program.library().size() > 1 || program.driver().contains(unit)) {
        List<String> command = unit.command();
        command.addAll(List.of("-Oz", "-o", object.toString()));
        Subprocess.in(objects).output(command);
      }
    }
    record Draw(double key, Subject subject) {}
    List<Draw> draws = new ArrayList<>();
    Random random = new Random(seed);
    for (int index = 0; index < program.library().size(); index++) {
      List<Path> rest = new ArrayList<>(all);
      Path own = rest.remove(index);
      double key = random.nextExponential() / (Files.exists(own) ? (double) Files.size(own) : 1);
      draws.add(new Draw(key, new Subject(program.library().get(index), rest)));
    }
    return draws.stream().sorted(Comparator.comparing(Draw::key)).map(Draw::subject).toList();
  }
}
