package dev.milestone.lab.corpus;

import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A project's units and a driver that calls them. The program takes no input, prints the same on
 * every run and exits with 0.
 */
public record Program(
    String project, Target target, Language language, List<Unit> library, List<Unit> driver) {
  private static final Duration RUN_LIMIT = Duration.ofMinutes(2);

  /** Every unit to compile. */
  public List<Unit> units() {
    List<Unit> all = new ArrayList<>(library);
    all.addAll(driver);
    return all;
  }

  /**
   * Links the objects of {@link #units} with lld, and may write beside the executable. The list is
   * the caller's to extend.
   */
  public List<String> linkCommand(List<Path> objects, Path executable) throws IOException {
    List<String> command = new ArrayList<>(List.of(language.clang()));
    objects.forEach(object -> command.add(object.toAbsolutePath().toString()));
    command.addAll(target.linkFlags(executable.toAbsolutePath().resolveSibling(".")));
    command.addAll(List.of("-o", executable.toAbsolutePath().toString()));
    return command;
  }

  /** Runs the linked program in an empty folder, under qemu if it is for another machine. */
  public Subprocess.Result run(Path executable) throws IOException {
    return run(target.runCommand(executable));
  }

  /** The same, but on thumbv7em the board's clock advances by 1 ns for each instruction. */
  public Subprocess.Result runCounting(Path executable) throws IOException {
    List<String> command = new ArrayList<>(target.runCommand(executable));
    if (target == Target.THUMBV7EM) {
      command.addAll(List.of("-icount", "shift=0,sleep=off"));
    }
    return run(command);
  }

  private static Subprocess.Result run(List<String> command) throws IOException {
    try (Scratch scratch = Scratch.create()) {
      return Subprocess.in(scratch.path()).within(RUN_LIMIT).run(command);
    }
  }
}
