package dev.milestone.lab.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The peers' rows, on the real compilers. The cli module tests the rows that need the plugin. */
class SizeBenchmarkTest {
  private static final String PROGRAM = ", \"program\": {\"driver\": [\"main.cpp\"]}";

  @TempDir Path folder;

  private SizeReport run(String a, String b, String program, Row... rows) throws IOException {
    Files.writeString(folder.resolve("a.cpp"), a);
    Files.writeString(folder.resolve("b.cpp"), b);
    Files.writeString(
        folder.resolve("main.cpp"),
        "int a(int), b(int); int main() { __builtin_printf(\"%d\", a(1)); return b(0); }");
    String manifest =
        """
        {"version": 1, "projects": [
          {"name": "own", "split": "test", "language": "c++", "license": "MIT",
           "origin": {"folder": "."}, "sources": ["?.cpp"]%s}]}
        """;
    Corpus corpus =
        Corpus.open(
            Files.writeString(folder.resolve("manifest.json"), manifest.formatted(program)));
    Setup setup = new Setup(corpus, corpus.projects(), Target.X86_64, 1, 2, folder, "");
    return new SizeBenchmark(setup, Set.of(rows), 1, Duration.ZERO).run(line -> {});
  }

  /** A function that does one thing under -Oz and -Os, and another under -O1 to -O3. */
  private static String bySizeFlag(String name, String otherwise) {
    return "int %s(int) {\n#ifdef __OPTIMIZE_SIZE__\nreturn 0;\n#else\n%s;\n#endif\n}"
        .formatted(name, otherwise);
  }

  @Test
  void eachPeerCompilesInItsOwnWay() throws IOException {
    String body =
        "(int (*p)[99]) { for (int i = 0; i < 99; i++) for (int j = 0; j < 99; j++) p[j][i] += i * j; }\n";
    SizeReport report =
        run(
            "void one" + body + "void two" + body + "int a(int x) { return x; }",
            "int b(int x) { return x; }",
            PROGRAM,
            Row.O3,
            Row.STRIPMINE,
            Row.MERGE,
            Row.GCC_OS);
    assertEquals(List.of(), report.failures());
    List<Double> ratios = report.rows().stream().map(row -> row.summed().mean()).toList();
    assertEquals(5, Set.copyOf(ratios).size(), ratios.toString());
    assertTrue(ratios.get(0) == 1 && ratios.get(1) > 1 && ratios.get(3) < 1, ratios.toString());
    assertTrue(report.builds().stream().allMatch(b -> b.ran() && b.footprint().stack() > 0));
    assertTrue(report.builds().get(0).objects().get(0).cost().peakKilobytes() > 10_000);
  }

  @Test
  void aProgramThatPrintsSomethingElseIsAFailureAndNotADataPoint() throws IOException {
    SizeReport report =
        run(bySizeFlag("a", "return 1"), "int b(int x) { return x; }", PROGRAM, Row.OS, Row.O2);
    assertEquals(List.of(Row.OZ, Row.OS), report.rows().stream().map(RowSummary::row).toList());
    assertTrue(report.toMarkdown().contains("clang -O2, own: the program's output differs"));
  }

  @Test
  void aRowThatDoesNotCompileFailsWithTheCompilersMessage() throws IOException {
    SizeReport report = run(bySizeFlag("a", "return nonesuch"), "", "", Row.O2);
    assertTrue(report.failures().get(0).reason().contains("undeclared identifier 'nonesuch'"));
  }

  @Test
  void aProgramThatFailsUnderStockEndsTheBenchmark() {
    MilestoneException error =
        assertThrows(
            MilestoneException.class,
            () -> run("int a(int x) { return x; }", "int b(int) { return 7; }", PROGRAM, Row.OS));
    assertEquals("stock cannot build own: the program exits with status 7", error.getMessage());
  }

  @Test
  void stockLtoDropsWhatTheProgramDoesNotUseAndPaysForItsCompilesAndLink() throws IOException {
    SizeReport report =
        run(
            "extern const char unused[50000] = {1}; int a(int x) { return x; }",
            "int b(int x) { return x; }", PROGRAM, Row.LTO);
    Build.Measured plain = report.builds().get(0);
    Build.Measured lto = report.builds().get(1);
    assertTrue(lto.ran() && lto.linked().total() < plain.linked().total() - 50_000);
    Build.Compiled object = lto.objects().get(0);
    assertTrue(object.size().code() > 0 && object.size().total() < lto.linked().total());
    assertTrue(object.cost().cpu() > plain.objects().get(0).cost().cpu());
    assertEquals(1, report.rows().get(1).linked().mean());
  }

  @Test
  void theHeaviestTaskStartsFirst() {
    List<Long> order = new ArrayList<>();
    List<Task> tasks = Stream.of(1L, 3L, 2L).map(w -> new Task(w, () -> order.add(w))).toList();
    Task.runAll("", tasks, 1, line -> {});
    assertEquals(List.of(3L, 2L, 1L), order);
  }

  @Test
  void withoutAProgramTheLinkStillKeepsOneCopyOfAnInlineFunction() throws IOException {
    String shared = "inline int at(int i) { static const char t[5000] = {1, 2}; return t[i]; }\n";
    Build.Measured stock =
        run(
                shared + "int a(int i) { return at(i); }",
                shared + "int b(int i) { return at(i); }",
                "")
            .builds()
            .get(0);
    assertTrue(stock.objects().stream().allMatch(object -> object.size().total() > 5000));
    assertTrue(stock.linked().total() > 5000 && stock.linked().total() < 6000);
    assertFalse(stock.ran());
  }
}
