package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A plan that cannot be used is a compiler error that names the cause. */
class BadPlanTest extends PlanWorkbench {
  @ParameterizedTest
  @CsvSource({
    "plan=nowhere,-Oz,nowhere is missing",
    "plan=nowhere.json,-O2,nowhere.json is missing",
    "plan=ledger.c,-Oz,is not JSON",
    "record=ledger.c,-Oz,is not a folder"
  })
  void aWrongPathIsAnError(String options, String level, String cause) throws IOException {
    assertFails(options, level, cause);
  }

  @ParameterizedTest
  @CsvSource({
    "truncate -s 500,is truncated",
    "sed -i 's/\"version\": 1/\"version\": 99/',has version 99",
    "sed -i 's/\"recipe\": \"/&levitate /',unknown action 'levitate'"
  })
  void aDamagedPlanIsAnErrorAndIsNotRecordedOver(String damage, String cause) throws IOException {
    sh(clang("record=plans;effort=fast") + "-Oz ledger.c; " + damage + " plans/*; cp -r plans was");
    assertFails("plan=plans", "-Oz", cause);
    assertFails("record=plans", "-Oz", cause);
    sh("diff -r plans was");
  }

  @Test
  void aPlanSavedOnWindowsIsStillReplayedUnmeasured() throws IOException {
    record("-Oz ledger.c -Rpass=other");
    sh("sed -i 's/$/\\r\\n/; 1s/^/\\xef\\xbb\\xbf/' plans/*");
    assertSays(sh(clang("plan=plans") + "-Oz ledger.c -Rpass=milestone").errors(), "replayed");
    assertSameBytes("recorded.o", "ledger.o");
  }

  private void assertFails(String options, String level, String cause) throws IOException {
    Result result = attempt(clang(options) + level + " ledger.c -o ours.o");
    assertEquals(1, result.status(), result.errors());
    assertSays(result.errors(), "error: milestone", cause);
    assertFalse(Files.exists(folder.resolve("ours.o")));
  }
}
