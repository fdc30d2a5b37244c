package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Subsequences;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Protean's subsequences in place of stock's passes, whether or not a search would keep them. */
class SubsequencesTest extends Workbench {
  private static Recipe sequence(String letters) {
    List<String> names = new ArrayList<>(List.of(Catalogue.NO_STOCK_PASSES));
    letters.chars().forEach(c -> names.add(Subsequences.actions().get(c - 'A').name()));
    return new Recipe(names);
  }

  @ParameterizedTest
  @CsvSource({
    "exceptions.cpp,''",
    "coroutines.cpp,-std=c++20",
    "coroutine_arguments.cpp,-std=c++20",
    "gnu_inline.c,''",
    "setjmp.c,''",
    "computed_goto.c,''"
  })
  void theProgramMeansTheSameUnderAnySequence(String source, String flags) throws Exception {
    String run = "clang++-19 -fuse-ld=lld planned.o -o program; timeout 60 ./program";
    try (Compilation lab = stopped(PROGRAMS.resolve("features/" + source), "-Oz " + flags)) {
      SizeScorer scorer = new SizeScorer(lab, Options.parse("max-stack=100"));
      Set<ByteBuffer> objects = new HashSet<>();
      for (String letters : List.of("ABCDE", "ADADB", "EDCBA", "CCB", "DAD")) {
        assertTrue(
            scorer.score(scorer.plan(sequence(letters), List.of())).bytes() < Long.MAX_VALUE);
        if (objects.add(ByteBuffer.wrap(lab.lastObject()))) {
          Files.write(folder.resolve("planned.o"), lab.lastObject());
          sh(run);
        }
      }
      assertTrue(objects.size() > 1, "the sequence made no difference");
    }
  }

  @Test
  void aSubsequenceRunsAsOftenAsItIsNamed() throws Exception {
    try (Compilation lab = stopped(CALCULATOR, "-Oz")) {
      SizeScorer scorer = new SizeScorer(lab, Options.parse(""));
      long once = scorer.score(scorer.plan(sequence("AD"), List.of())).bytes();
      long twice = scorer.score(scorer.plan(sequence("ADA"), List.of())).bytes();
      assertTrue(twice != once && twice < Long.MAX_VALUE, twice + " against " + once);
    }
  }

  @Test
  void anOptnoneFunctionKeepsStocksCode() throws IOException {
    compileWithAll("features/noinline.c", "-Oz -ffunction-sections");
    sh("clang-19 -Oz -ffunction-sections -c $P/features/noinline.c -o stock.o");
    String code = "llvm-objdump-19 --disassemble-symbols=untouched,untouched_twin - <";
    assertEquals(sh(code + "stock.o").output(), sh(code + "planned.o").output());
  }

  @ParameterizedTest
  @CsvSource({"-fno-unroll-loops,loop-unroll", "-fno-inline,inline", "-fno-builtin,loop-idiom"})
  void noSubsequenceDoesWhatAFlagForbids(String flag, String pass) throws IOException {
    String flags = "-O2 -Rpass=" + pass;
    String remark = "\\[-Rpass=" + pass + "]";
    assertTrue(count(compileWithAll("programs/loops.c", flags), remark) > 0, "nothing to forbid");
    assertEquals(0, count(compileWithAll("programs/loops.c", flags + " " + flag), remark));
  }

  @Test
  void noSubsequenceVectorisesAgainstTheFlags() throws IOException {
    String stock = sh("clang-19 -O2 -Rpass=vectorize -c $P/programs/loops.c").errors();
    assertTrue(count(stock, "ectorized") > 0, "nothing to forbid");
    String flags = "-O2 -Rpass=vectorize -fno-vectorize -fno-slp-vectorize";
    assertEquals(0, count(compileWithAll("programs/loops.c", flags), "ectorized"));
  }

  @Test
  void aProfileIsReadWithNoMismatch() throws IOException {
    sh("clang-19 -Oz $CALCULATOR -fprofile-generate -o counting");
    sh("LLVM_PROFILE_FILE=raw ./counting; llvm-profdata-19 merge raw -o counts.profdata");
    String flags =
        "-Oz -S -emit-llvm -Wbackend-plugin -mllvm -pgo-warn-missing-function -fprofile-use=";
    assertEquals(
        "", compileWithAll("programs/calculator.c", flags + folder.resolve("counts.profdata")));
    assertTrue(count(sh("cat planned.o").output(), "function_entry_count") > 3);
  }

  @Test
  void theCommandPrintsAsManyPipelinesAsAskedFor() throws IOException {
    String printed = sh("$DIST/bin/milestone subsequences --clusters 3 --level Oz").output();
    assertEquals(3, count(printed, "(?m)^[A-Z]: .*\n   \\S+$"), printed);
  }

  /** Writes planned.o, and returns the diagnostics. */
  private String compileWithAll(String source, String flags) throws IOException {
    try (Compilation clang = stopped(PROGRAMS.resolve(source), flags)) {
      clang.finish(new Plan(sequence("ADABCDECD"), Map.of()));
      return clang.diagnostics();
    }
  }
}
