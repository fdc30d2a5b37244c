package dev.milestone.cli.doctor;

import dev.milestone.cli.doctor.Finding.Level;
import dev.milestone.core.Installation;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks for the programs that some jobs need, and for a ccache that would serve stale objects. */
final class ToolCheck {
  private static final String SUFFIX = "-" + Installation.LLVM;

  /** Programs that serve one purpose, and the Debian packages that hold them. */
  private record Need(Level level, String purpose, String packages, List<String> programs) {}

  private static final List<Need> EVERYDAY =
      List.of(
          new Need(Level.WARNING, "links with -flto", "lld" + SUFFIX, List.of("ld.lld" + SUFFIX)),
          new Need(
              Level.WARNING,
              "tune, front and report",
              "llvm" + SUFFIX,
              Stream.of("llvm-size", "llvm-nm", "llvm-ar", "llvm-cxxfilt")
                  .map(name -> name + SUFFIX)
                  .toList()));

  private static final List<Need> RESEARCH =
      List.of(
          new Need(
              Level.NOTE,
              "bench, corpus and subsequences",
              "llvm" + SUFFIX + " make time gcc g++ npm",
              List.of(
                  "opt" + SUFFIX, "llvm-objdump" + SUFFIX, "make", "time", "gcc", "g++", "npm")),
          new Need(
              Level.NOTE,
              "differential",
              "csmith libcsmith-dev qemu-user qemu-system-arm",
              List.of("csmith", "qemu-aarch64", "qemu-riscv64", "qemu-system-arm")));

  private ToolCheck() {}

  static List<Finding> tools(Installation installation, Environment environment) {
    List<Need> needs = new ArrayList<>(EVERYDAY);
    if (installation.hasTraining()) {
      needs.addAll(RESEARCH);
    }
    return needs.stream().map(need -> check(need, environment)).toList();
  }

  private static Finding check(Need need, Environment environment) {
    String subject = "tools for " + need.purpose();
    List<String> missing =
        need.programs().stream().filter(name -> environment.find(name).isEmpty()).toList();
    return missing.isEmpty()
        ? Finding.ok(subject, "found")
        : new Finding(
            need.level(),
            subject,
            "PATH lacks " + String.join(", ", missing),
            "`apt-get install " + need.packages() + "`");
  }

  /** Empty unless ccache stands before a plain clang. The drivers see to their own keys. */
  static List<Finding> ccache(Installation installation, Environment environment)
      throws IOException {
    Optional<String> place = placeOfCcache(environment);
    if (place.isEmpty() || !environment.get("CCACHE_DISABLE").isEmpty()) {
      return List.of();
    }
    String key =
        Subprocess.in(Path.of("").toAbsolutePath())
            .with(
                Map.of(
                    "MILESTONE_OPTIONS",
                    environment.variables().getOrDefault("MILESTONE_OPTIONS", "")))
            .run(List.of(installation.home().resolve("bin/milestone").toString(), "cache-key"))
            .output()
            .strip();
    if (!key.isEmpty() && environment.get("CCACHE_NAMESPACE").contains(key)) {
      return List.of(Finding.ok("ccache", "CCACHE_NAMESPACE holds the current key"));
    }
    return List.of(
        new Finding(
            Level.WARNING,
            "ccache",
            "stands before the compiler in "
                + place.get()
                + ", without the current key, so under -fpass-plugin it can serve objects of other options or plans",
            "build with CC=milestone-cc, or set CCACHE_NAMESPACE=$(milestone cache-key) for each build"));
  }

  private static Optional<String> placeOfCcache(Environment environment) throws IOException {
    if (isDriver(environment.get("CC"))) {
      return Optional.empty();
    }
    for (String name :
        List.of("CC", "CXX", "CMAKE_C_COMPILER_LAUNCHER", "CMAKE_CXX_COMPILER_LAUNCHER")) {
      if (environment.get(name).contains("ccache") && !isDriver(environment.get(name))) {
        return Optional.of("$" + name);
      }
    }
    Optional<Path> clang = environment.find("clang" + SUFFIX);
    return clang.isPresent() && isCcache(clang.get()) ? Optional.of("PATH") : Optional.empty();
  }

  static boolean isCcache(Path program) throws IOException {
    return String.valueOf(program.toRealPath().getFileName()).startsWith("ccache");
  }

  /** Whether a command runs one of our drivers, which bring the plugin themselves. */
  static boolean isDriver(String compiler) {
    return compiler.matches("(?s).*milestone[- ](cc|c\\+\\+)(\\W.*)?");
  }
}
