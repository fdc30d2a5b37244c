package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.system.Subprocess;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A second plugin's pass runs inside each candidate too, and really fails there. */
class FaultsTest extends Workbench {
  private static final String CLANG = "clang-19 -Oz -Werror -c $CALCULATOR ";

  @TempDir static Path shared;

  @BeforeAll
  static void buildTheFaultyPass() throws IOException {
    String build = "clang++-19 -shared -fPIC -I$(llvm-config-19 --includedir) \"$0\" -o faulty.so";
    Subprocess.in(shared)
        .output(List.of("sh", "-c", build, PROGRAMS.resolve("hosts/FaultyPass.cpp").toString()));
  }

  @ParameterizedTest
  @CsvSource({
    "segfault,1,crashed with SIGSEGV",
    "segfault,2,crashed with SIGSEGV",
    "segfault,4,crashed with SIGSEGV",
    "abort,2,crashed with SIGABRT",
    "trap,2,crashed with SIGILL",
    "stack-overflow,2,crashed with SIGSEGV",
    "fatal-error,2,the faulty pass gives up",
    "endless-loop,2,ran out of time"
  })
  void afterAFaultInACandidateClangGivesStockAndAWarning(String fault, int run, String cause)
      throws IOException {
    Result result = sh(failing(fault, run) + "$WITH -o ours.o");
    assertStockAndOneWarning(result, cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"segfault", "fatal-error"})
  void afterAFaultInACandidateOptGivesStockAndAWarning(String fault) throws IOException {
    sh(CLANG + "-Xclang -disable-llvm-passes -emit-llvm -o in.bc");
    sh("opt-19 -passes='default<Oz>' in.bc -o stock.bc");
    Result result =
        sh(
            "FAULT=%s FAULT_RUN=2 opt-19 -load-pass-plugin='%s/faulty.so'".formatted(fault, shared)
                + " -load-pass-plugin=$PLUGIN -passes=milestone in.bc -o ours.bc");
    assertSays(result.errors(), "warning: milestone", "compiled as stock");
    assertSameBytes("stock.bc", "ours.bc");
  }

  @Test
  void aCandidateThatFailsTheVerifierIsNotChosen() throws IOException {
    // No IR pass follows the fault under this recipe, so it is the verifier that meets it.
    String models = modelsProposing(Recipe.parse("frame-pointer"), Recipe.STOCK);
    compileBoth("MILESTONE_OPTIONS=" + models + " " + failing("invalid-ir", 2));
    assertRunsAsStock("clang-19");
  }

  @ParameterizedTest
  @CsvSource({
    "double-free,corrupted the compiler's memory",
    "no-memory,out of memory",
    "deadlock,stuck"
  })
  void whereTheProcessCannotGoOnTheCompileFailsWithAClearError(String fault, String cause)
      throws IOException {
    Result result = attempt(failing(fault, 2) + "$WITH -o ours.o");
    assertEquals(1, result.status(), result.errors());
    assertSays(result.errors(), "error: milestone", cause, "without the plugin");
    assertEquals("", sh("ls -A").output());
  }

  @ParameterizedTest
  @ValueSource(strings = {"segfault", "fatal-error"})
  void aFaultInTheRealCompileEndsItAsItEndsStock(String fault) throws IOException {
    String command = "LLVM_DISABLE_SYMBOLIZATION=1 " + failing(fault, 0) + "-fno-crash-diagnostics";
    Result stock = attempt(command + " -o ours.o");
    Result ours = attempt(command + " $WITH -o ours.o");
    assertEquals(stock.status(), ours.status(), ours.errors());
    assertEquals(stock.errors().lines().findFirst(), ours.errors().lines().findFirst());
    assertFalse(Files.exists(folder.resolve("ours.o")));
  }

  @ParameterizedTest
  @CsvSource({
    "core,dev/milestone/core/search/Scoreboard",
    "inference,dev/milestone/inference/OnnxNetwork"
  })
  void afterAFailureInsideJavaClangGivesStockAndAWarning(String module, String lostClass)
      throws IOException {
    sh(
        """
        cp -rs $DIST copy; cd copy
        rm -f lib/milestone/*.jsa
        for file in lib/libmilestone.so lib/milestone/jars/milestone-*.jar; do
          cp --remove-destination $DIST/$file $file
        done""");
    Path jar = folder.resolve("copy/lib/milestone/jars/milestone-" + module + ".jar");
    try (FileSystem classes = FileSystems.newFileSystem(jar)) {
      Files.delete(classes.getPath(lostClass + ".class"));
    }
    Result result = sh(CLANG + "-fpass-plugin=copy/lib/libmilestone.so -o ours.o");
    assertStockAndOneWarning(result, "NoClassDefFoundError");
  }

  private static String failing(String fault, int run) {
    return "FAULT=%s FAULT_RUN=%d %s -fpass-plugin='%s/faulty.so' "
        .formatted(fault, run, CLANG, shared);
  }

  private void assertStockAndOneWarning(Result result, String cause) throws IOException {
    assertSays(result.errors(), "warning: milestone", "calculator.c", cause, "compiled as stock");
    assertEquals(1, result.errors().lines().count(), result.errors());
    sh(CLANG + "-o stock.o");
    assertSameBytes("stock.o", "ours.o");
  }
}
