package dev.milestone.lab.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One command that the build gave our compiler, as tuning.bash recorded it. Equal commands in later
 * builds have the same key.
 *
 * @param notes the folder of that record
 * @param outputs an object that is compiled again to another place has several
 * @param hasLanguage whether -x was given, which would take an object for a source
 * @param loadsPlugin whether the linker is one that can
 */
record Step(
    String key,
    Path notes,
    boolean succeeded,
    Path folder,
    String compiler,
    boolean isLink,
    boolean hasLanguage,
    boolean swapsLinker,
    boolean loadsPlugin,
    List<String> arguments,
    List<Tool> tools,
    List<Path> outputs) {

  /** Nothing if the command was cut short, or its folder is gone. */
  static Optional<Step> read(Path notes) throws IOException {
    if (!Files.exists(notes.resolve("command"))) {
      return Optional.empty();
    }
    List<String> fields = List.of(text(notes.resolve("command")).split("\0", -1));
    Path folder = Path.of(fields.get(1));
    List<Tool> tools = toolsIn(notes);
    if (tools.isEmpty() || !Files.isDirectory(folder)) {
      return Optional.empty();
    }
    boolean isLink = fields.get(3).isEmpty() && !tools.get(tools.size() - 1).isFrontEnd();
    List<String> outputs =
        isLink || !fields.get(4).isEmpty()
            ? List.of(fields.get(4).isEmpty() ? "a.out" : fields.get(4))
            : tools.stream().map(tool -> tool.value("-o")).filter(name -> !name.isEmpty()).toList();
    List<Path> places = new ArrayList<>();
    for (String output : outputs) {
      places.add(located(folder, output));
    }
    return Optional.of(
        new Step(
            notes.getFileName().toString().split("\\.", 2)[0],
            notes,
            fields.get(0).equals("0"),
            folder,
            fields.get(2),
            isLink,
            !fields.get(5).isEmpty(),
            !fields.get(6).isEmpty(),
            !fields.get(7).isEmpty(),
            fields.subList(8, fields.size() - 1),
            tools,
            places));
  }

  /** Only a command of GCC's leaves its variables. */
  private static List<Tool> toolsIn(Path notes) throws IOException {
    String printed = text(notes.resolve("tools"));
    Path variables = notes.resolve("gcc-variables");
    if (!Files.exists(variables)) {
      return ClangTool.parse(printed);
    }
    Map<String, String> environment = new HashMap<>();
    for (String variable : text(variables).split("\0", 0)) {
      String[] halves = variable.split("=", 2);
      environment.put(halves[0], halves[1]);
    }
    return GccTool.parse(printed, environment);
  }

  /** One path for a file, through whichever linked folders it was named. */
  static Path located(Path folder, String name) throws IOException {
    Path file = folder.resolve(name);
    Path parent = file.getParent();
    return parent != null && Files.isDirectory(parent)
        ? parent.toRealPath().resolve(file.getFileName())
        : file.normalize();
  }

  static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  Step withOutputsOf(Step other) {
    List<Path> both = Stream.concat(outputs.stream(), other.outputs.stream()).distinct().toList();
    return new Step(
        key,
        notes,
        succeeded,
        folder,
        compiler,
        isLink,
        hasLanguage,
        swapsLinker,
        loadsPlugin,
        arguments,
        tools,
        both);
  }

  Path output() {
    return outputs.get(0);
  }

  List<Tool> compiles() {
    return tools.stream().filter(Tool::compiles).toList();
  }

  Tool lastTool() {
    return tools.get(tools.size() - 1);
  }

  /** Whether it links something that runs, rather than an object for another link. */
  boolean makesImage() {
    return isLink && !lastTool().has("-r") && !lastTool().has("--relocatable");
  }

  /** The copy that was kept of a file that the command names. It need not exist. */
  Path copyOf(String name) {
    return Path.of(notes + "/files" + folder.resolve(name).normalize());
  }

  /** What one of its compiles gave in stock's build. */
  Path objectOf(Tool compile) {
    return isLink
        ? notes.resolve(tools.indexOf(compile) + ".o")
        : copyOf((compile.has("-S") ? lastTool() : compile).value("-o"));
  }

  /** Whether ready objects can take the place of its compiles. */
  boolean takesObjects() {
    List<Tool> compiles = compiles();
    return !compiles.isEmpty()
        && compiles.stream().allMatch(Tool::canBeServed)
        && (isLink
            ? !hasLanguage
                && compiles.stream()
                    .allMatch(
                        tool ->
                            arguments.contains(tool.source()) && !tool.has("-split-dwarf-output"))
            : compiles.size() == tools.size()
                && compiles.stream().allMatch(tool -> Files.exists(objectOf(tool))));
  }
}
