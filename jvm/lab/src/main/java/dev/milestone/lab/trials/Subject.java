package dev.milestone.lab.trials;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What is being tuned, and how it is measured. A trial is reused only for an equal subject. A
 * setting that the user left out is empty.
 *
 * @param identity a digest of the build's sources, flags and compiler; under a GCC it follows that
 *     one's name and a dash
 * @param artifact the file whose size counts
 * @param cpu what {@link #cpuModel} gave
 * @param folder where the commands run
 */
public record Subject(
    String identity,
    String build,
    List<String> runs,
    String check,
    String timeFrom,
    String energySource,
    String energyCommand,
    String artifact,
    String cpu,
    String folder) {
  /** What names a model on x86, Arm, RISC-V and Power. A virtual machine's name alone is vague. */
  private static final Set<String> MODEL_FIELDS =
      Set.of("model name", "cpu family", "model", "CPU implementer", "CPU part", "uarch", "cpu");

  public Subject {
    runs = List.copyOf(runs);
  }

  public boolean usesGcc() {
    return identity.contains("gcc-");
  }

  /** As {@code --compiler} named it. */
  public String compiler() {
    return usesGcc() ? identity.substring(0, identity.lastIndexOf('-')) : "clang";
  }

  /** This machine's processor, in words. */
  public static String cpuModel() {
    try {
      return cpuModel(Files.readAllLines(Path.of("/proc/cpuinfo"), StandardCharsets.ISO_8859_1));
    } catch (IOException unreadable) {
      return cpuModel(List.of());
    }
  }

  static String cpuModel(List<String> cpuinfo) {
    String fields =
        cpuinfo.stream()
            .map(line -> line.split(":", 2))
            .filter(field -> field.length == 2 && MODEL_FIELDS.contains(field[0].strip()))
            .map(field -> (field[0].strip() + " " + field[1].strip()).replace("model name ", ""))
            .distinct()
            .collect(Collectors.joining(", "));
    return fields.isEmpty() ? System.getProperty("os.arch") : fields;
  }
}
