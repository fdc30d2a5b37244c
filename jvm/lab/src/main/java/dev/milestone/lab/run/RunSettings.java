package dev.milestone.lab.run;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to run, check and meter a user's program.
 *
 * @param runs one run of the program is all of these commands, in order
 * @param check decides whether a build is right; without it, output is compared with stock's
 * @param timeFrom finds the time that the program prints, in its first group
 * @param energyCommand prints a meter's cumulative reading, in joules
 * @param powercap the folder of RAPL's domains, usually {@link #systemPowercap}
 * @param wantsEnergy whether energy decides anything, so that races must settle it too
 * @param seed of the order of runs
 */
public record RunSettings(
    Path folder,
    List<String> runs,
    @Nullable String check,
    @Nullable Pattern timeFrom,
    @Nullable String energyCommand,
    Path powercap,
    boolean wantsEnergy,
    long seed) {
  public RunSettings {
    runs = List.copyOf(runs);
  }

  /** The kernel's powercap folder, or the one that MILESTONE_POWERCAP names. */
  public static Path systemPowercap() {
    String named = System.getenv("MILESTONE_POWERCAP");
    return Path.of(named == null || named.isEmpty() ? "/sys/class/powercap" : named);
  }
}
