package dev.milestone.lab.build;

import static dev.milestone.lab.system.ShellWords.quoted;

import dev.milestone.core.Installation;
import dev.milestone.core.recording.PlanReader;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.lab.system.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder that tells our compiler what to do in one build, and in which it answers.
 *
 * <p>tuning.bash reads {@code settings}, and then {@code steps/KEY}, or else stock's file of that
 * name. It leaves {@code receipts/KEY} for each step that it carried out, each link's image under
 * {@code images/}, the plugin's entries under {@code records/}, and, while learning, {@code
 * calls/}. A file {@code gcc} makes it the GCC of that name.
 */
record Orders(Path folder, Toolchain toolchain) {
  private static final String NO_STEPS = "/nonexistent";

  /** What one step does. With neither it gives stock's bytes, without compiling if it can. */
  record Order(Map<Tool, Path> objects, boolean replays, boolean stale) {}

  /** Compiles as stock, and records every command. */
  static Orders learn(StateFolder state, boolean fullLto) throws IOException {
    return create(state, "learn", fullLto, NO_STEPS, null);
  }

  /** Follows {@link #give}, and for any other step the orders of the learning build. */
  static Orders trial(StateFolder state, Orders learnt, boolean fullLto) throws IOException {
    return create(state, "trial", fullLto, learnt.folder + "/steps", null);
  }

  /** Builds stock, and writes every file as the user's own command would. */
  static Orders plain(StateFolder state, Orders learnt) throws IOException {
    return create(state, "plain", false, learnt.folder + "/steps", null);
  }

  /** Compiles everything with the plugin, under a plan. */
  static Orders replay(StateFolder state, Path plan, boolean fullLto) throws IOException {
    return create(state, "plain", fullLto, NO_STEPS, plan);
  }

  private static Orders create(
      StateFolder state, String mode, boolean fullLto, String stockSteps, @Nullable Path plan)
      throws IOException {
    Orders orders = new Orders(state.newFolder(), state.toolchain());
    if (state.toolchain().isGcc()) {
      Files.writeString(orders.folder.resolve("gcc"), state.toolchain() + "\n");
    }
    for (String part : List.of("steps", "receipts", "records", "images", "calls")) {
      Files.createDirectory(orders.folder.resolve(part));
    }
    Files.writeString(
        orders.folder.resolve("settings"),
        set("mode", mode)
            + set("full_lto", fullLto)
            + set("replays", plan != null)
            + set("options", "plan=" + (plan == null ? orders.plan() : plan))
            + set("stock_steps", stockSteps)
            + set("stale_time", "@" + Staleness.TRIAL_SECONDS)
            + set("bounds", state.bounds().toString())
            + set("scratch", state.scratch().toString()));
    return orders;
  }

  void give(Step step, Order order) throws IOException {
    StringBuilder text =
        new StringBuilder(
            set("known", true) + set("replays", order.replays()) + set("stale", order.stale()));
    text.append(set("swaps_linker", step.swapsLinker()))
        .append(set("loads_plugin", step.loadsPlugin()));
    List<String> serve = new ArrayList<>();
    List<String> made = new ArrayList<>();
    for (Tool compile : step.compiles()) {
      String stock = step.objectOf(compile).toString();
      String object =
          order.objects().containsKey(compile) ? order.objects().get(compile).toString() : stock;
      // A single object goes wherever -o says this time.
      String place =
          step.arguments().contains("-o")
              ? ""
              : (compile.has("-S") ? step.lastTool() : compile).value("-o");
      if (step.isLink()) {
        if (step.takesObjects() && (!order.replays() || compile.emitsBitcode())) {
          text.append("substitutes[%s]=%s\n".formatted(quoted(compile.source()), quoted(object)));
        }
      } else if (step.takesObjects() && !order.replays()) {
        for (String file : compile.sideFiles()) {
          if (Files.exists(step.copyOf(file))) {
            serve.addAll(List.of(step.copyOf(file).toString(), file, ""));
          }
        }
        if (order.stale() && compile.value("-MT").endsWith(".lo")) {
          // Make knows libtool's object by another file, which no date of ours reaches.
          Path rules =
              Files.writeString(
                  folder.resolve(step.key() + ".d"),
                  compile.value("-MT") + ": milestone-trial\nmilestone-trial:\n");
          serve.addAll(List.of(rules.toString(), compile.dependencyFile(), ""));
        }
        serve.addAll(List.of(object, place, order.stale() ? "yes" : ""));
      } else if (order.stale()) {
        // Bitcode for full LTO is never stock's, though it equals what was learnt.
        made.addAll(List.of(compile.emitsBitcode() ? NO_STEPS : stock, place));
      }
    }
    Files.writeString(
        folder.resolve("steps/" + step.key()), text + set("serve", serve) + set("made", made));
  }

  /** The variables that send a build to our compiler, and past ccache. */
  Map<String, String> environment() {
    Path home = Installation.current().home().toAbsolutePath().normalize();
    // CMake remembers the compiler, which must still be GCC after the run.
    boolean gcc = toolchain.isGcc();
    Path tools = gcc ? StandIns.ofGcc(home, toolchain) : home.resolve("bin");
    return Map.of(
        "MILESTONE_TUNE", folder.toString(),
        "MILESTONE_OPTIONS", "",
        "CC", StandIns.nameOf(tools.resolve(gcc ? toolchain.name() : "milestone-cc")),
        "CXX", StandIns.nameOf(tools.resolve(gcc ? toolchain.cxx() : "milestone-c++")),
        "PATH", StandIns.path(home, toolchain),
        "CCACHE_DISABLE", "1");
  }

  Path plan() {
    return folder.resolve("plan.json");
  }

  /** Names an output that our compiler refused, for lying outside the state's bounds. */
  Path stray() {
    return folder.resolve("stray");
  }

  Path calls() {
    return folder.resolve("calls");
  }

  boolean hasReceipt(Step step) {
    return Files.exists(folder.resolve("receipts/" + step.key()));
  }

  /** The link's output with its symbols, if this build linked it. */
  Path image(Step link) {
    return folder.resolve("images/" + link.key()).resolve(link.output().getFileName());
  }

  /** What the link would have made, if it overflowed in this build. */
  Path oversized(Step link) {
    return folder
        .resolve("images/" + link.key() + ".oversized")
        .resolve(link.output().getFileName());
  }

  /** The entries that the plugin carried out. */
  List<RecordedModule> replayed() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("records"))) {
      return files
          .filter(file -> Tree.hasEnding(file, "json"))
          .flatMap(file -> PlanReader.read(file.toFile(), null).entries().stream())
          .toList();
    }
  }

  private static String set(String name, boolean value) {
    return set(name, value ? "yes" : "");
  }

  private static String set(String name, String value) {
    return name + "=" + quoted(value) + "\n";
  }

  private static String set(String name, List<String> values) {
    return values.stream()
        .map(ShellWords::quoted)
        .collect(Collectors.joining(" ", name + "=(", ")\n"));
  }
}
