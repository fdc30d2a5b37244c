package dev.milestone.lab.bench.interfaces;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.bench.Shape;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.Project;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The temporary folder in which cases run. A command names an input as {@code ../NAME}, and that
 * has it made, once and untimed. NAME is one of these:
 *
 * <ul>
 *   <li>{@code home}, the installed tree
 *   <li>an input of the table
 *   <li>another case, for the folder that it leaves
 *   <li>a {@link Shape} and its percentage, as in {@code usual-10.c}
 *   <li>a validation project
 * </ul>
 */
final class Stage implements AutoCloseable {
  private static final Pattern INPUT = Pattern.compile("\\.\\./([\\w.+-]+)");
  private static final Pattern SETTING = Pattern.compile("([A-Z_]+)=(.*)");

  private final CaseTable table;
  private final Scratch scratch;
  private final Path home = Installation.current().home().toAbsolutePath();
  private final Set<String> made = new HashSet<>();

  Stage(CaseTable table) throws IOException {
    this.table = table;
    scratch = Scratch.create();
  }

  Cost time(TimedCase row) throws IOException {
    made.remove(row.name());
    Cost cost = time(row.command(), row.name());
    made.add(row.name());
    return cost;
  }

  Cost timeYardstick(String command) throws IOException {
    return time(command, "yardstick");
  }

  private Cost time(String command, String folder) throws IOException {
    provideFor(command);
    Map<String, String> variables = variables();
    List<String> words = TimedCase.words(command);
    Matcher setting = SETTING.matcher(words.get(0));
    while (setting.matches()) {
      variables.put(setting.group(1), setting.group(2));
      words.remove(0);
      setting.reset(words.get(0));
    }
    return Cost.of(Subprocess.in(emptied(folder)).with(variables), words);
  }

  /** The user's own options would change what is measured. */
  private Map<String, String> variables() {
    return new HashMap<>(
        Map.of("PATH", home.resolve("bin") + ":" + System.getenv("PATH"), "MILESTONE_OPTIONS", ""));
  }

  /** So that no run resumes the one before. */
  private Path emptied(String name) throws IOException {
    Path folder = scratch.path().resolve(name);
    Scratch.remove(folder);
    return Files.createDirectory(folder);
  }

  private void provideFor(String command) throws IOException {
    for (Matcher input = INPUT.matcher(command); input.find(); ) {
      if (!made.contains(input.group(1))) {
        make(input.group(1));
        made.add(input.group(1));
      }
    }
  }

  private void make(String name) throws IOException {
    Path file = scratch.path().resolve(name);
    String line = table.inputs().get(name);
    Optional<TimedCase> row =
        table.cases().stream().filter(each -> each.name().equals(name)).findAny();
    Optional<String> source = generated(name);
    if (line != null) {
      // The line names its own product too.
      provideFor(line.replace("../" + name, ""));
      Subprocess.in(emptied("making")).with(variables()).output(List.of("bash", "-ec", line));
    } else if (row.isPresent()) {
      time(row.get());
    } else if (source.isPresent()) {
      Files.writeString(file, source.get());
    } else {
      Files.createSymbolicLink(file, name.equals("home") ? home : validationProject(name));
    }
  }

  private static Optional<String> generated(String name) {
    for (Shape shape : Shape.values()) {
      Matcher percent = Pattern.compile(shape + "-(\\d+)\\.c").matcher(name);
      if (percent.matches()) {
        return Optional.of(shape.source(Integer.parseInt(percent.group(1))));
      }
    }
    return Optional.empty();
  }

  private static Path validationProject(String name) {
    Corpus corpus = Corpus.standard();
    Project project = corpus.project(name);
    if (project.split() != Split.VALIDATION) {
      throw new MilestoneException(name + " is not a validation project; time one that is");
    }
    return corpus.root(project);
  }

  @Override
  public void close() throws IOException {
    scratch.close();
  }
}
