package dev.milestone.lab.build;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.run.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs the user's whole build as stock, whatever was built before, and learns its steps.
 *
 * @param orders those under which it ran, with what each step does in a later build
 * @param links false if the only fault was that a link overflowed a memory region
 */
record FirstBuild(Orders orders, Products products, FileTime started, boolean links) {
  private static final Pattern CACHED_COMPILER =
      Pattern.compile("(?m)^set\\(CMAKE_(?:C|CXX)_COMPILER \"(.*)\"\\)");

  static FirstBuild run(String command, Path folder, StateFolder state, Duration limit)
      throws IOException {
    List<Path> earlier = new ArrayList<>(state.earlierOutputs());
    for (Path file : Tree.files(folder, Integer.MAX_VALUE)) {
      if (file.toString().endsWith(Tree.DRAFT)) {
        Files.delete(file);
      } else if (Tree.isObject(file) || (Files.isExecutable(file) && Tree.isImage(file))) {
        earlier.add(file);
      }
    }
    FirstBuild build = attempt(command, folder, state, earlier, false, Map.of(), limit);
    if (build.products.steps().all().isEmpty()
        && build.products.copies().isEmpty()
        && build.products.parts().isEmpty()) {
      // It did nothing, so its outputs may lie elsewhere.
      build = attempt(command, folder, state, earlier, false, remakingAll(folder), limit);
    }
    if (build.products.steps().all().stream().allMatch(step -> step.compiles().isEmpty())) {
      throw neverUsed(command, folder, state.toolchain());
    }
    state.rememberOutputs(build.products.steps().outputs());
    return build;
  }

  /** The same build with full LTO in ThinLTO's place. Nothing that it makes is stock's. */
  FirstBuild withFullLto(String command, Path folder, StateFolder state) throws IOException {
    List<Step> changed = new ArrayList<>(products.steps().bitcode());
    changed.addAll(products.steps().links());
    Set<Path> files = products.reach(changed).files();
    Staleness.outdate(files);
    try {
      return attempt(command, folder, state, List.of(), true, Map.of(), Shell.NO_LIMIT);
    } finally {
      Staleness.outdate(files);
    }
  }

  /** What makes make build everything. Autotools would configure again, and so is spared. */
  static Map<String, String> remakingAll(Path folder) {
    return Files.exists(folder.resolve("config.status"))
        ? Map.of()
        : Map.of("MAKEFLAGS", "-B " + System.getenv().getOrDefault("MAKEFLAGS", ""));
  }

  private static FirstBuild attempt(
      String command,
      Path folder,
      StateFolder state,
      List<Path> earlier,
      boolean fullLto,
      Map<String, String> variables,
      Duration limit)
      throws IOException {
    Map<Path, FileTime> dates = Staleness.outdateForNow(earlier);
    try {
      FileTime started = nextTick(state);
      Orders orders = Orders.learn(state, fullLto);
      Map<String, String> environment = new HashMap<>(orders.environment());
      environment.putAll(variables);
      Shell.Result result = new Shell(folder).run(command, environment, limit);
      if (result.timedOut()) {
        throw new MilestoneException(
            "the build `%s` timed out after %d s".formatted(command, limit.toSeconds()));
      }
      if (Files.exists(orders.stray())) {
        throw new MilestoneException(
            "the build would write " + Step.text(orders.stray()) + ProjectCopy.OUTSIDE);
      }
      Steps steps = Steps.read(orders);
      boolean overflowed = steps.all().stream().anyMatch(step -> !step.succeeded());
      if (!result.succeeded() && !overflowed) {
        if (steps.all().isEmpty() && result.transcript().contains("overflowed")) {
          throw new MilestoneException(
              neverUsed(command, folder, state.toolchain()).getMessage()
                  + ". It "
                  + result.ending()
                  + ":\n"
                  + result.transcript());
        }
        throw new MilestoneException(
            "the build `%s` %s%s:\n%s"
                .formatted(
                    command,
                    result.ending(),
                    fullLto ? " under -flto=full, which tuning needs in place of ThinLTO" : "",
                    result.transcript()));
      }
      List<Step> bitcode = fullLto ? steps.bitcode() : List.of();
      for (Step step : steps.all()) {
        orders.give(
            step,
            new Orders.Order(
                Map.of(), false, bitcode.contains(step) || (fullLto && step.isLink())));
      }
      return new FirstBuild(orders, Products.survey(steps, folder, started), started, !overflowed);
    } finally {
      Staleness.restore(dates);
    }
  }

  /** A time later than that of any file written so far. The kernel's clock for files is coarse. */
  static FileTime nextTick(StateFolder state) throws IOException {
    Path clock = state.scratch().resolve("clock");
    FileTime before = Stamp.changeTime(Files.writeString(clock, "tick"));
    FileTime now = before;
    while (now.equals(before)) {
      now = Stamp.changeTime(Files.writeString(clock, "tock"));
    }
    return now;
  }

  private static MilestoneException neverUsed(String command, Path folder, Toolchain toolchain)
      throws IOException {
    String fault =
        "the build `" + command + "` never used our compiler, which it is given as CC and CXX. ";
    for (Path cache : Tree.files(folder, 4)) {
      String compiler = cache.endsWith("CMakeCache.txt") ? foreignCompiler(cache) : "";
      if (!compiler.isEmpty()) {
        return new MilestoneException(
            fault
                + "%s is configured for %s. Delete that file, and put the cmake command that configures into --build. A toolchain file should name %s without a folder"
                    .formatted(cache, compiler, toolchain.isGcc() ? toolchain : "clang-19"));
      }
    }
    return new MilestoneException(
        fault
            + "If it sets CC itself, override that, as in `make CC=milestone-cc CXX=milestone-c++`."
            + " If it had nothing to do, clean first. If a cache serves its objects, turn that off");
  }

  private static String foreignCompiler(Path cache) throws IOException {
    Path folder = cache.resolveSibling("CMakeFiles");
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files =
          Files.find(folder, 2, (file, attributes) -> file.toString().endsWith("Compiler.cmake"))) {
        for (Path file : files.sorted().toList()) {
          Matcher compiler = CACHED_COMPILER.matcher(Step.text(file));
          if (compiler.find() && !compiler.group(1).matches(".*/(milestone-c[c+]+|stand-ins/.*)")) {
            return compiler.group(1);
          }
        }
      }
    }
    return "";
  }
}
