package dev.milestone.lab.bench;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Program;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A second link of a program's objects, with probe.c around {@code main}. The program whose size is
 * reported holds none of it.
 */
record Probe(Program program, Path executable) {
  private static final Pattern LINE =
      Pattern.compile("probe: (stack (\\d+) time (\\d+)|the stack.*)");

  /** One run. The units are those of {@link Footprint}. */
  record Reading(long stack, long time) {}

  /** Compiles probe.c in the folder. */
  static Path compile(Program program, Path folder) throws IOException {
    Path object = folder.resolve("probe.o");
    List<String> command = OwnSource.unit("probe.c", program.target(), folder).command();
    command.addAll(List.of("-O1", "-o", object.toString()));
    Subprocess.in(folder).output(command);
    return object;
  }

  static Probe link(Program program, List<Path> objects, Path probe, Path executable)
      throws IOException {
    List<Path> all = new ArrayList<>(objects);
    all.add(probe);
    List<String> command = program.linkCommand(all, executable);
    // Lazy binding would save every register on the program's stack, at its first use of a library.
    command.add("-Wl,--wrap=main,-z,now");
    Subprocess.in(executable.resolveSibling(".")).output(command);
    return new Probe(program, executable);
  }

  /** The same bytes in other pages of memory, as any other row's are. */
  Probe copy() throws IOException {
    return new Probe(program, Files.copy(executable, executable.resolveSibling("control")));
  }

  Reading read() throws IOException {
    Subprocess.Result run = program.runCounting(executable);
    if (run.status() != 0) {
      throw new MilestoneException("with the probe, the program exits with status " + run.status());
    }
    // Firmware has one console for both streams.
    Matcher line = LINE.matcher(run.errors().contains("probe: ") ? run.errors() : run.output());
    if (!line.find()) {
      throw new MilestoneException("the program ends without returning from main or calling exit");
    }
    if (line.group(2) == null) {
      throw new MilestoneException(line.group(1));
    }
    return new Reading(Long.parseLong(line.group(2)), Long.parseLong(line.group(3)));
  }
}
