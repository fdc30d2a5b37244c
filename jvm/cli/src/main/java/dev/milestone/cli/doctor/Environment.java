package dev.milestone.cli.doctor;

import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The variables that a user's build would see, and the programs that it would find. */
record Environment(Map<String, String> variables) {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** Empty if it is not set. */
  String get(String name) {
    return variables.getOrDefault(name, "").strip();
  }

  Optional<Path> find(String program) {
    return Stream.of(get("PATH").split(":", -1))
        .map(folder -> Path.of(folder).resolve(program))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  /** Runs a compiler as make runs {@code $(CC)}, but past any cache, and with these options. */
  Subprocess.Result run(String compiler, String options, List<String> arguments)
      throws IOException {
    List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", compiler + " \"$@\"", "sh"));
    command.addAll(arguments);
    Map<String, String> changed =
        Map.of("PATH", get("PATH"), "CCACHE_DISABLE", "1", "MILESTONE_OPTIONS", options);
    return Subprocess.in(Path.of("").toAbsolutePath()).with(changed).within(PATIENCE).run(command);
  }
}
