package dev.milestone.lab.gcc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.ShellWords;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Takes one source to an object as GCC's driver would, and writes no file of the user's.
 *
 * @param assembler its command, without its input and output
 * @param environment the variables of the build's that cc1 reads
 */
public record GccCompile(
    Cc1 cc1, List<String> assembler, Path folder, Map<String, String> environment) {
  /** Stands between the two commands where they are one list. */
  public static final String PIPE = "|";

  private static final Pattern MARKER = Pattern.compile("(?m)^# 1 \"([^<].*)\"");

  /**
   * An object, and what it measures.
   *
   * @param roundsByChance whether its floating-point results depend on how it was optimised
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Product(byte[] object, Measurement measurement, boolean roundsByChance) {}

  /** The commands that {@code gcc -###} printed. */
  public static List<List<String>> commandsIn(String printed) {
    return printed
        .lines()
        .filter(line -> line.startsWith(" "))
        .map(
            line ->
                ShellWords.ofDriverLine(line).stream().filter(word -> !word.equals(PIPE)).toList())
        .toList();
  }

  /** Of the driver's two commands, either of which may name its files. */
  public static GccCompile of(
      List<String> cc1, List<String> assembler, Path folder, Map<String, String> environment) {
    int output = assembler.indexOf("-o");
    // -a asks for a listing.
    List<String> flags =
        assembler.subList(0, output < 0 ? assembler.size() : output).stream()
            .filter(word -> !word.startsWith("-a"))
            .toList();
    return new GccCompile(new Cc1(new Cc1(cc1).withoutOutputs()), flags, folder, environment);
  }

  /** Of the one list that {@link #command} gives. */
  public static GccCompile of(List<String> command, Path folder, Map<String, String> environment) {
    int pipe = command.lastIndexOf(PIPE);
    return of(
        command.subList(0, pipe), command.subList(pipe + 1, command.size()), folder, environment);
  }

  /** Of a command of the driver's that compiles one source with -c. */
  public static GccCompile ofDriver(List<String> command, Path folder) throws IOException {
    List<String> question = new ArrayList<>(command);
    question.add("-###");
    String answer = Subprocess.in(folder).run(question).errors();
    List<List<String>> commands = commandsIn(answer);
    if (commands.size() != 2) {
      throw new MilestoneException("`" + String.join(" ", command) + "` is no compile:\n" + answer);
    }
    return of(commands.get(0), commands.get(1), folder, Map.of());
  }

  public List<String> command() {
    List<String> command = new ArrayList<>(cc1.words());
    command.add(PIPE);
    command.addAll(assembler);
    return command;
  }

  /** The files that it reads, a line each and with GCC's escapes. */
  public List<String> inputs() throws IOException {
    List<String> command = cc1.withoutOutputs();
    command.add("-E");
    return MARKER
        .matcher(tools().run(command).output())
        .results()
        .map(marker -> marker.group(1))
        .distinct()
        .toList();
  }

  /** The very bytes that the user's command gives under an allowed recipe. */
  public byte[] object(Recipe recipe) throws IOException {
    try (Scratch scratch = Scratch.create()) {
      run(tools(), cc1.switches(recipe), scratch.path());
      return Files.readAllBytes(scratch.path().resolve("out.o"));
    }
  }

  /** The same code with its frames and calls. Those bytes too, unless they record the flags. */
  Product measure(Recipe recipe, Duration limit) throws IOException {
    try (Scratch scratch = Scratch.create()) {
      List<String> switches = cc1.switches(recipe);
      // This pass contracts a * b + c. Where it does not run, there is no file.
      Path fusions = scratch.path().resolve("fusions");
      switches.addAll(
          List.of("-fcallgraph-info=su", "-dp", "-fdump-tree-widening_mul-details=" + fusions));
      if (cc1.recordsFlags()) {
        switches.add("-g0");
      }
      int warnings = run(tools().within(limit), switches, scratch.path());
      Path object = scratch.path().resolve("out.o");
      Assembly assembly = new Assembly(scratch.path().resolve("out.s"));
      boolean fuses =
          Files.exists(fusions) && Files.readString(fusions, ISO_8859_1).contains("Generated FMA");
      return new Product(
          Files.readAllBytes(object),
          ObjectReader.read(object, scratch.path().resolve("out.ci"), assembly, warnings),
          fuses || assembly.hasExcessPrecision());
    }
  }

  /** Writes out.o there, and counts the warnings, in whichever language they are. */
  private int run(Subprocess tools, List<String> switches, Path scratch) throws IOException {
    String out = scratch.resolve("out").toString();
    List<String> compile = cc1.withoutOutputs();
    compile.addAll(switches);
    compile.addAll(List.of("-dumpbase", out, "-o", out + ".s"));
    Subprocess.Result result = tools.run(compile);
    if (result.status() != 0) {
      throw new MilestoneException(
          "GCC fails on " + cc1.source() + ":\n" + result.errors().strip());
    }
    List<String> assemble = new ArrayList<>(assembler);
    assemble.addAll(List.of("-o", out + ".o", out + ".s"));
    tools.output(assemble);
    return (int) result.errors().lines().filter(line -> line.contains("-W")).count();
  }

  private Subprocess tools() {
    return Subprocess.in(folder).with(environment);
  }
}
