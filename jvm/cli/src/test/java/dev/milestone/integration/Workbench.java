package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.Installation;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.inference.Models;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.system.Subprocess;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Gives each test an empty folder, and a shell in it, so that tests read as what a user would type.
 *
 * <p>In that shell {@code $P} is test-programs/, {@code $CALCULATOR} the usual C program, {@code
 * $PLUGIN} the plugin's file and {@code $WITH} the flag that gives it to clang.
 */
@Execution(ExecutionMode.CONCURRENT)
abstract class Workbench {
  static final Path PROGRAMS = Path.of(System.getProperty("milestone.root"), "test-programs");
  static final Path CALCULATOR = PROGRAMS.resolve("programs/calculator.c");

  /** What the plugin's remark says that it measured. */
  record Saving(long bytes, long stock, int evaluations) {
    private static final Pattern REMARK =
        Pattern.compile("measured (\\d+) bytes, stock (\\d+):.*evaluations: (\\d+)");

    static Saving in(String remarks) {
      Matcher remark = REMARK.matcher(remarks);
      assertTrue(remark.find(), remarks);
      return new Saving(
          Long.parseLong(remark.group(1)),
          Long.parseLong(remark.group(2)),
          Integer.parseInt(remark.group(3)));
    }
  }

  @TempDir Path folder;

  /** Runs a script, which ends at its first failure. */
  Result attempt(String script) throws IOException {
    Path plugin = Installation.current().plugin();
    Map<String, String> variables =
        Map.of(
            "P", PROGRAMS.toString(),
            "CALCULATOR", CALCULATOR.toString(),
            "DIST", Installation.current().home().toString(),
            "PLUGIN", plugin.toString(),
            "WITH", "-fpass-plugin=" + plugin,
            "MILESTONE_OPTIONS", "");
    // The plugin's path may hold spaces, so the shell splits no variable into words.
    return Subprocess.in(folder)
        .with(variables)
        .within(Duration.ofMinutes(5))
        .run(List.of("bash", "-euo", "pipefail", "-c", "IFS=; ulimit -c 0; " + script));
  }

  /** Runs a script that must succeed. */
  Result sh(String script) throws IOException {
    Result result = attempt(script);
    assertEquals(0, result.status(), script + "\n" + result.output() + result.errors());
    return result;
  }

  /**
   * Compiles to stock.o and, with the plugin, to ours.o. Both must be the size that the plugin says
   * it measured, and ours no larger.
   */
  Saving compileBoth(String command) throws IOException {
    sh(command + " -Rpass=milestone -c -o stock.o");
    String remarks = sh(command + " -Rpass=milestone $WITH -c -o ours.o").errors();
    assertEquals(0, count(remarks, "warning: milestone"), remarks);
    Saving saving = Saving.in(remarks);
    List<ObjectSize> sizes =
        ObjectSize.of(List.of(folder.resolve("ours.o"), folder.resolve("stock.o")));
    assertEquals(saving.bytes(), sizes.get(0).total(), "the bytes scored are the bytes emitted");
    assertEquals(saving.stock(), sizes.get(1).total(), "stock's bytes were scored exactly");
    assertTrue(saving.bytes() <= saving.stock(), remarks);
    return saving;
  }

  /** Also requires a gain, without which a test would only be testing stock. */
  void compileSmaller(String command) throws IOException {
    Saving saving = compileBoth(command);
    assertTrue(saving.bytes() < saving.stock(), "the plugin chose stock: " + saving);
  }

  /** The plugin must change no byte, and give the reason in a remark. */
  void assertCompilesAsStock(String command, String reason) throws IOException {
    // One name for both, since an object may record its own.
    sh(command + " -Rpass=milestone -c -o ours.o; mv ours.o stock.o");
    String remarks = sh(command + " -Rpass=milestone $WITH -c -o ours.o").errors();
    assertSays(remarks, "compiled as stock", reason);
    assertSameBytes("stock.o", "ours.o");
  }

  /** Links ours.o and stock.o, each with the same further inputs, and compares their runs. */
  void assertRunsAsStock(String linker) throws IOException {
    assertEquals(
        sh(linker + " stock.o -fuse-ld=lld -o stock; ./stock").output(),
        sh(linker + " ours.o -fuse-ld=lld -o ours; ./ours").output());
  }

  /** Links an object for a target and, if it can be, runs it there. Returns what it prints. */
  String linkAndRun(Target target, String object) throws IOException {
    Path program = folder.resolve(object + ".elf");
    List<String> link = new ArrayList<>(List.of("clang-19", object, "-o", program.toString()));
    link.addAll(target.linkFlags(folder));
    Subprocess tools = Subprocess.in(folder).within(Duration.ofMinutes(1));
    tools.output(link);
    return target.canRun() ? tools.output(target.runCommand(program)) : "";
  }

  /** A compile that is stopped before its first optimisation, and will write planned.o. */
  Compilation stopped(Path source, String flags) throws IOException {
    String compiler = source.toString().endsWith(".cpp") ? "clang++-19" : "clang-19";
    List<String> command = new ArrayList<>(List.of((compiler + " " + flags).split(" +")));
    command.addAll(List.of("-c", source.toString(), "-o", folder.resolve("planned.o").toString()));
    return Compilation.start(command);
  }

  /** Writes models that can only propose these recipes, and returns the option that names them. */
  String modelsProposing(Recipe function, Recipe module) throws IOException {
    Models shipped = Models.read(Installation.current().models());
    RecipeBook book =
        new RecipeBook(
            Collections.nCopies(shipped.book().functionRecipes().size(), function),
            Collections.nCopies(shipped.book().moduleRecipes().size(), module));
    new Models(book, shipped.facts(), shipped.embedding(), shipped.policy())
        .write(folder.resolve("models"));
    return "models=models";
  }

  byte[] bytes(String file) throws IOException {
    return Files.readAllBytes(folder.resolve(file));
  }

  void assertSameBytes(String expected, String actual) throws IOException {
    assertArrayEquals(bytes(expected), bytes(actual), actual + " differs from " + expected);
  }

  static String flagsOf(Target target) {
    return String.join(" ", target.compileFlags());
  }

  static void assertSays(String text, String... parts) {
    for (String part : parts) {
      assertTrue(text.contains(part), "expected '" + part + "' in:\n" + text);
    }
  }

  static long count(String text, String pattern) {
    return Pattern.compile(pattern).matcher(text).results().count();
  }
}
