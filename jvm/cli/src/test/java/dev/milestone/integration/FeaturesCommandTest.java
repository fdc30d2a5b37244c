package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.milestone.core.features.FeatureSet;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;

/** {@code milestone features}. */
final class FeaturesCommandTest extends Workbench {
  private static final String FEATURES = "$DIST/bin/milestone features ";

  private void write(String ir) throws IOException {
    Files.writeString(folder.resolve("a.ll"), ir);
  }

  private List<CSVRecord> csv(String arguments) throws IOException {
    sh(FEATURES + arguments + " -o a.csv");
    StringReader text = new StringReader(Files.readString(folder.resolve("a.csv")));
    return CSVFormat.DEFAULT.builder().setHeader().build().parse(text).getRecords();
  }

  @Test
  void noFeatureIsConstantOrADuplicateInTheTestPrograms() throws IOException {
    String summary =
        sh("""
            clang-19 -O3 -c -emit-llvm $P/sites/{known_loops,nests,misjudged}.c \\
              $P/kernels/{lcs,red-black,wave-2d,correlation,nussinov,syrk}.c $CALCULATOR
            clang-19 -O2 -march=x86-64-v3 -c -emit-llvm $P/sites/known_loops.c -o wide.bc
            clang-19 -Oz -c -emit-llvm $P/machine/shapes.c $P/programs/mutual_recursion.c
            clang-19 -O2 -Xclang -disable-llvm-passes -c -emit-llvm $P/features/exceptions.cpp
            clang-19 -O2 -fno-inline -c -emit-llvm $CALCULATOR -o calls.bc
            $DIST/bin/milestone features --check *.bc
            """)
            .output();
    assertEquals(4, summary.lines().count(), summary);
    assertSays(summary, "loop: " + FeatureSet.LOOP_WIDTH + " features");
  }

  @Test
  void theCheckNamesWhatTellsNothing() throws IOException {
    write("define void @f() { ret void }\ndefine void @g() { br label %1\n ret void }\n");
    Result result = attempt(FEATURES + "--check a.ll");
    assertEquals(1, result.status());
    assertSays(result.output(), "switches is constant", "blocks is the same as instructions");
    assertFalse(result.output().contains("\ninstructions is"));
  }

  @Test
  void theDocumentsNameEveryFeature() throws IOException {
    String page = Files.readString(PROGRAMS.resolveSibling("docs/features.md"));
    List<String> all =
        Stream.concat(FeatureSet.FUNCTION_COLUMNS.stream(), FeatureSet.LOOP_COLUMNS.stream())
            .toList();
    assertTrue(all.stream().distinct().count() == all.size() && all.size() >= 141);
    assertSays(page, all.size() + " features");
    for (String name : all) {
      assertTrue(page.contains("`" + name.replaceFirst("_[012]$", "_N") + "`"), name);
    }
  }

  @Test
  void aNameIsQuotedAndNeverAFormula() throws IOException {
    List<String> names = List.of("=1+1", "+a", "-a", "@a", "\\09=a", "'a", "a,\\22b\\22\\0Ac", "é");
    StringBuilder ir = new StringBuilder();
    names.forEach(name -> ir.append("define void @\"").append(name).append("\"() { ret void }\n"));
    write(ir.toString());
    assertEquals(
        List.of("'=1+1", "'+a", "'-a", "'@a", "'\t=a", "''a", "a,\"b\"\nc", "é"),
        csv("a.ll").stream().map(row -> row.get("function")).toList());
    JsonObject json = json("a.ll");
    assertEquals(
        "=1+1", json.getAsJsonArray("rows").get(0).getAsJsonObject().get("function").getAsString());
  }

  private JsonObject json(String arguments) throws IOException {
    return JsonParser.parseString(sh(FEATURES + "--format json " + arguments).output())
        .getAsJsonObject();
  }

  @Test
  void bothFormatsHoldTheSameRows() throws IOException {
    sh("clang-19 -O2 -c -emit-llvm $P/sites/known_loops.c -o a.bc");
    List<CSVRecord> rows = csv("a.bc --scope loop");
    JsonObject json = json("a.bc --scope loop");
    assertEquals(FeatureSet.VERSION, json.get("version").getAsInt());
    assertEquals(rows.size(), json.getAsJsonArray("rows").size());
    assertEquals("scale", rows.get(0).get("function"));
    assertEquals("4", rows.get(0).get("vector_lanes"));
    for (int row = 0; row < rows.size(); row++) {
      for (var cell : json.getAsJsonArray("rows").get(row).getAsJsonObject().entrySet()) {
        assertEquals(cell.getValue().getAsString(), rows.get(row).get(cell.getKey()));
      }
    }
  }

  @Test
  void anEmptyModuleHasARowOfItsOwn() throws IOException {
    write("target triple = \"nonsense\"\n");
    assertEquals("0", csv("a.ll --scope module").get(0).get("module_functions"));
  }

  @Test
  void aNestDeeperThanAnyCountCanHoldHasFiniteFeatures() throws IOException {
    StringBuilder source = new StringBuilder("void f(long n, volatile long *a) {\n");
    for (int depth = 0; depth < 40; depth++) {
      source.append("for (long i = 0; i < n; i++)\n");
    }
    Files.writeString(folder.resolve("a.c"), source + "a[i * i] = i; }\n");
    sh(
        "clang-19 -O1 -Xclang -disable-llvm-passes -c -emit-llvm a.c -o - |"
            + " opt-19 -passes=mem2reg,loop-rotate -o a.bc");
    for (String scope : List.of("function", "loop")) {
      JsonObject row =
          json("a.bc --scope " + scope).getAsJsonArray("rows").get(0).getAsJsonObject();
      assertEquals(40, row.get(scope.equals("loop") ? "depth" : "deepest_loop").getAsInt());
      for (JsonElement value : row.asMap().values()) {
        assertTrue(value.getAsJsonPrimitive().isString() || Float.isFinite(value.getAsFloat()));
      }
    }
  }

  @Test
  void aBadInputIsOneLineOfErrorAndWritesNothing() throws IOException {
    write("int main() {}");
    Result result = attempt(FEATURES + "a.ll -o a.csv");
    assertEquals(1, result.status());
    assertSays(result.errors(), "milestone: error: a.ll is not valid");
    assertEquals(1, result.errors().lines().count());
    assertFalse(Files.exists(folder.resolve("a.csv")));
  }

  @Test
  void noInputIsOverwritten() throws IOException {
    write("");
    assertSays(
        attempt("cp a.ll b.ll; " + FEATURES + "a.ll b.ll -o ./b.ll").errors(), "is the input");
    assertEquals(0, Files.size(folder.resolve("b.ll")));
  }
}
