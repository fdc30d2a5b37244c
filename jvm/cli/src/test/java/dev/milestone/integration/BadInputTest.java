package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the user can mend is a compiler error that names the cause. */
class BadInputTest extends Workbench {
  @ParameterizedTest
  @CsvSource({
    "-Oz,speling=1,unknown option 'speling'",
    "-O2,speling=1,unknown option 'speling'",
    "-Oz,effort=heroic,'fast, default, max'",
    "-Oz,iterations=-3,bad value '-3'",
    "-Oz,max-stack=0.5,max-stack",
    "-Oz,seed,needs a value",
    "-Oz,models=nowhere,nowhere/book.json is missing"
  })
  void aBadOptionIsAnError(String level, String options, String cause) throws IOException {
    assertFails("MILESTONE_OPTIONS='" + options + "' clang-19 $WITH " + level, cause);
  }

  @ParameterizedTest
  @CsvSource({
    "rm policy.onnx,policy.onnx is missing",
    "truncate -s 1000 embedding.onnx,embedding.onnx is truncated",
    "cp embedding.onnx policy.onnx,policy.onnx is truncated or damaged",
    "truncate -s 100 book.json,book.json is truncated",
    "sed -i -E 's/(\"version\": )/\\19/' book.json,has version 9"
  })
  void aDamagedModelIsAnError(String damage, String cause) throws IOException {
    sh("cp -r $DIST/lib/milestone/models .; cd models; " + damage);
    assertFails("MILESTONE_OPTIONS=models=models clang-19 -Oz $WITH", cause);
  }

  @Test
  void thePluginCopiedWithoutItsTreeSaysWhatIsMissing() throws IOException {
    sh("mkdir lib; cp $PLUGIN lib");
    assertFails("clang-19 -Oz -fpass-plugin=lib/libmilestone.so", "the whole tree");
  }

  @Test
  void anotherLlvmIsToldWhichIsNeeded() throws IOException {
    Result result = attempt("opt-14 -load-pass-plugin=$PLUGIN -passes=milestone -disable-output");
    assertEquals(1, result.status(), result.errors());
    assertSays(result.errors(), "error: milestone", "LLVM 19");
  }

  @Test
  void aHostWithoutASharedLlvmIsToldWhatIsNeeded() throws IOException {
    Result result = attempt("clang-19 $P/hosts/static_host.c -o host; ./host $PLUGIN");
    assertEquals(1, result.status(), result.output() + result.errors());
    assertSays(result.errors(), "error: milestone", "shared library");
  }

  private void assertFails(String clang, String cause) throws IOException {
    Result result = attempt(clang + " -c $P/programs/loops.c -o ours.o");
    assertEquals(1, result.status(), result.errors());
    assertSays(result.errors(), "error: milestone", cause);
    assertEquals(0, count(result.errors(), "Exception|\tat "), result.errors());
    assertFalse(Files.exists(folder.resolve("ours.o")));
  }
}
