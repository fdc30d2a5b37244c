package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.front.PredictedFront;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class FrontTest extends Workbench {
  private static final String FRONT = "$DIST/bin/milestone front --quiet ";

  @BeforeEach
  void writeProject() throws IOException {
    sh("cp $P/kernels/{syrk.c,kernel.h} .");
    Files.writeString(
        folder.resolve("trace.c"),
        """
        #include <stdio.h>
        __attribute__((constructor)) static void trace(void) { fclose(fopen("ran", "w")); }
        """);
    Files.writeString(
        folder.resolve("Makefile"),
        "CFLAGS = -O3 -DN=61\nprogram: syrk.o trace.o\n\t$(CC) $^ -o $@\n");
  }

  @Test
  void eachPlanReplaysToItsBytesAndTheProgramNeverRuns() throws IOException {
    PredictedFront front =
        new Gson().fromJson(sh(FRONT + "--build 'make -s' --json").output(), PredictedFront.class);
    assertFalse(Files.exists(folder.resolve("ran")));
    sh("cp program left; make -sB CC=$DIST/bin/milestone-cc MILESTONE_OPTIONS=plan=" + emptyPlan());
    assertSameBytes("left", "program");
    String output = sh("./program").output();

    List<PredictedFront.Point> points = front.points();
    PredictedFront.Point fastest = points.get(0);
    PredictedFront.Point slowest = points.get(points.size() - 1);
    assertTrue(fastest.predictedTime().ratio() < 1 && fastest.predictedTime().error() > 0);
    assertTrue(slowest.measuredBytes() < fastest.measuredBytes(), points.toString());
    for (PredictedFront.Point point : List.of(fastest, slowest)) {
      String options = "MILESTONE_OPTIONS='models=nowhere;plan=" + point.file() + "'";
      assertEquals("", sh(options + " make -sB CC=$DIST/bin/milestone-cc").errors());
      assertEquals(point.measuredBytes(), ObjectSize.of(folder.resolve("program")).total());
      assertEquals(output, sh("./program").output());
    }
  }

  private String emptyPlan() throws IOException {
    Files.writeString(
        folder.resolve("stock.json"), "{\"version\": 2, \"others\": \"stock\", \"modules\": []}");
    return "stock.json";
  }

  @Test
  void oneCompileIsEnoughAndItsFrontReplacesAnEarlierOne() throws IOException {
    sh("mkdir out; cp " + emptyPlan() + " out/plan-13.json");
    String table = sh(FRONT + "--out out -- clang-19 -O3 -c syrk.c").output();
    assertSays(table, "out/plan-1.json", "bytes, measured", "time, PREDICTED", "was not run");
    assertFalse(Files.exists(folder.resolve("out/plan-13.json")));
    sh("clang-19 -O3 -c syrk.c -o stock.o");
    assertSameBytes("stock.o", "syrk.o");
  }

  @Test
  void aBuildThatTheModelsCannotJudgeIsAnError() throws IOException {
    Files.writeString(folder.resolve("a.c"), "int twice(int x) { return 2 * x; }\n");
    var result = attempt(FRONT + "-- clang-19 --target=thumbv7em-none-eabi -O2 -c a.c");
    assertEquals(1, result.status());
    assertSays(result.errors(), "not trained for", "milestone tune");
  }

  @Test
  void aFileThatIsNoPlanIsNotReplaced() throws IOException {
    sh("mkdir front; echo notes > front/plan-2.json");
    assertSays(attempt(FRONT + "--build make").errors(), "front/plan-2.json", "not a plan");
    assertEquals("notes\n", Files.readString(folder.resolve("front/plan-2.json")));
    assertSays(attempt(FRONT).errors(), "either --build");
  }
}
