package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Outline;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A workbench for tests that name their actions, so that no model or fence has a say. */
abstract class ActionWorkbench extends Workbench {
  static final Path SHAPES = PROGRAMS.resolve("machine/shapes.c");

  static Plan only(String function, String recipe) {
    return new Plan(Recipe.STOCK, Map.of(function, Recipe.parse(recipe)));
  }

  static Plan everywhere(Compilation clang, String recipe) {
    Map<String, Recipe> recipes = new HashMap<>();
    for (Outline.Function function : clang.outline().functions()) {
      recipes.put(function.name(), Recipe.parse(recipe));
    }
    return new Plan(Recipe.STOCK, recipes);
  }

  /** Writes the object that the plan gives. */
  Measurement build(Compilation clang, Plan plan, String object) throws IOException {
    Attempt attempt = clang.attempt(clang.lower(plan), false);
    Attempt.Measured measured =
        assertInstanceOf(Attempt.Measured.class, attempt, plan + ": " + attempt);
    Files.write(folder.resolve(object), clang.lastObject());
    return measured.measurement();
  }

  /** What an x86-64 object prints. */
  String run(String object) throws IOException {
    return sh("clang++-19 -fuse-ld=gold " + object + " -o program; ./program").output();
  }

  /** Each function's instructions and relocations. The object needs -ffunction-sections. */
  Map<String, String> code(String object) throws IOException {
    String listing =
        sh("llvm-objdump-19 -dr --no-show-raw-insn --no-leading-addr " + object).output();
    Map<String, String> code = new TreeMap<>();
    List<String> sections = List.of(listing.split("\nDisassembly of section \\.text\\.", -1));
    for (String section : sections.subList(1, sections.size())) {
      code.put(section.substring(0, section.indexOf(':')), section.strip());
    }
    return code;
  }

  Set<String> functionsThatDiffer(String one, String other) throws IOException {
    Map<String, String> others = code(other);
    Set<String> names = new TreeSet<>();
    code(one)
        .forEach(
            (name, text) -> {
              if (!text.equals(others.get(name))) {
                names.add(name);
              }
            });
    return names;
  }

  /** The stretches of an x86-64 function that lie between two of its calls of mark(). */
  List<String> stretches(String object, String function) throws IOException {
    List<String> parts = List.of(code(object).get(function).split("R_X86_64_PLT32\\s+mark-", -1));
    return parts.subList(1, parts.size() - 1);
  }
}
