package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Merging is forced here, whether or not it gains. LLVM 19's mergefunc breaks these programs. */
class MergingTest extends Workbench {
  private void merge(String source, String flags, String object) throws IOException {
    try (Compilation clang = stopped(PROGRAMS.resolve("twins/" + source), "-Oz " + flags)) {
      clang.finish(new Plan(Recipe.parse(Catalogue.MERGE_FUNCTIONS), Map.of()));
    }
    sh("mv planned.o " + object);
  }

  @Test
  void aFunctionKeepsItsOwnAddress() throws IOException {
    merge("own_address.c", "", "a.o");
    sh("clang-19 a.o; ./a.out");
  }

  @Test
  void noCallLeadsToACopyThatCallsBack() throws IOException {
    merge("templates.cpp", "-DDEFINES", "a.o");
    merge("templates.cpp", "", "b.o");
    sh("clang++-19 b.o a.o; timeout 20 ./a.out");
  }

  @Test
  void objectsThatMergeTheSameInlineFunctionsShareOneCopy() throws IOException {
    merge("shared_twins.cpp", "-DDEFINES", "a.o");
    merge("shared_twins.cpp", "", "b.o");
    String symbols = sh("clang++-19 b.o a.o; ./a.out; llvm-nm-19 a.out").output();
    assertEquals(1, count(symbols, "total"), symbols);
    assertSays(symbols, ".merged.");
  }

  @Test
  void aLibraryNeverComesToCallWhatAProgramMayReplace() throws IOException {
    merge("interposed.c", "-DDEFINES -fPIC", "a.o");
    sh("clang-19 -shared a.o -o a.so; clang-19 $P/twins/interposed.c ./a.so; ./a.out");
  }

  @Test
  void functionsThatReadDifferentRegistersStayApart() throws IOException {
    merge("registers.c", "--target=riscv64-unknown-elf", "a.o");
    assertSays(sh("llvm-objdump-19 -d a.o").output(), "a0, tp", "a0, gp");
  }

  @Test
  void onlyTrueTwinsMergeWhereTheComparatorSeesNoDifference() throws IOException {
    String ir =
        sh("opt-19 -load-pass-plugin=$PLUGIN -passes=milestone-merge-twins -S $P/twins/near.ll")
            .output();
    assertEquals(count(sh("cat $P/twins/near.ll").output(), "define ") - 1, count(ir, "define "));
    assertEquals(0, count(ir, "@twin"));
    assertEquals(2, count(ir, "!nontemporal"));
  }
}
