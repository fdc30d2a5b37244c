package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Warnings, errors and side files come from the real compile alone, once. */
class DiagnosticsTest extends Workbench {
  @ParameterizedTest
  @CsvSource({
    "warnings.c -Wall -Wframe-larger-than=1000,0,3 warnings generated",
    "warnings.c -Werror,1,think again",
    "errors.c,1,no_such_instruction"
  })
  void messagesAndStatusAreStocks(String arguments, int status, String text) throws IOException {
    String command = "clang-19 -Oz -c $P/diagnostics/" + arguments;
    Result stock = attempt(command);
    assertEquals(status, stock.status());
    assertSays(stock.errors(), text);
    Result ours = attempt(command + " $WITH");
    assertEquals(status, ours.status());
    // The frame's size is the one thing that a plan may change.
    assertEquals(
        stock.errors().replaceAll("size \\(\\d+", ""),
        ours.errors().replaceAll("size \\(\\d+", ""));
  }

  @Test
  void sideFilesDescribeTheEmittedObjectOnce() throws IOException {
    compileSmaller("clang-19 -Oz $CALCULATOR -fstack-usage -fsave-optimization-record -MD");
    List<String> functions =
        sh("llvm-nm-19 ours.o | sed -n 's/.* [Tt] //p' | sort").output().lines().toList();
    assertEquals(functions, sh("cut -f1 ours.su | sed 's/.*://' | sort").output().lines().toList());
    String records = sh("cat ours.opt.yaml").output();
    assertEquals(functions.size(), count(records, "Name: +StackSize"));
    assertEquals(1, count(records, "evaluations: "));
    assertEquals(
        sh("ls | grep -v ^ours | sed s/stock/ours/").output(), sh("ls | grep ^ours").output());
  }

  @Test
  void otherPassesRemarksAppearOnce() throws IOException {
    String remarks = sh("clang-19 -Oz $WITH -Rpass=inline -c $P/programs/loops.c").errors();
    assertEquals(1, count(remarks, "'square' inlined into 'norm'"), remarks);
  }

  @Test
  void ourOwnWarningDoesNotFailAWerrorBuild() throws IOException {
    Result result = sh("MILESTONE_OPTIONS=max-size=0.1 clang-19 -Oz -Werror $WITH -c $CALCULATOR");
    assertSays(result.errors(), "warning: milestone", "max-size");
    assertTrue(bytes("calculator.o").length > 0);
  }

  @Test
  void candidatesShowInNoReportOfThePasses() throws IOException {
    String timed = "clang-19 -Oz -ftime-report -c $CALCULATOR ";
    String row = "X86 DAG->DAG Instruction Selection";
    assertEquals(count(sh(timed).errors(), row), count(sh(timed + "$WITH").errors(), row));
    String printed = "clang-19 -Oz -mllvm -print-after=machine-cse -c $CALCULATOR ";
    assertEquals(sh(printed).errors(), sh(printed + "$WITH").errors());
  }
}
