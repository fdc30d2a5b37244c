package dev.milestone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphCommandTest {
  private static final String IR =
      "define i32 @f(i32 %x) {\n %y = call i32 @f(i32 %x)\n ret i32 %y\n}\n";

  @TempDir Path folder;

  @BeforeEach
  void writeInput() throws IOException {
    Files.writeString(folder.resolve("a.ll"), IR);
  }

  @Test
  void standardOutputHoldsTheJsonAndNothingElse() throws Exception {
    JsonObject graph = JsonParser.parseString(graph(0, "a.ll")).getAsJsonObject();
    assertEquals(2, graph.getAsJsonArray("nodes").size());
    assertEquals(3, graph.getAsJsonArray("edges").size());
  }

  @Test
  void dotGoesToTheNamedFile() throws Exception {
    assertEquals("", graph(0, "a.ll", "--format", "dot", "-o", "a.dot"));
    assertTrue(Files.readString(folder.resolve("a.dot")).contains("n0 -> n0 [class=call"));
  }

  @Test
  void aBadInputIsOneLineOfErrorAndWritesNothing() throws Exception {
    Files.writeString(folder.resolve("a.c"), "int main() {}");
    String error = graph(1, "a.c", "-o", "a.json");
    assertTrue(
        error.startsWith("milestone: error: a.c is not valid") && error.lines().count() == 1,
        error);
    assertFalse(Files.exists(folder.resolve("a.json")));
  }

  @Test
  void aFileThatCannotBeOpenedIsReportedInPlainWords() throws Exception {
    assertFalse(graph(1, ".").contains("Exception"));
    assertTrue(graph(1, "a.ll", "-o", "none/a.json").contains("(no such file or folder)"));
  }

  @Test
  void theInputIsNeverOverwritten() throws Exception {
    assertTrue(graph(1, "a.ll", "-o", "./a.ll").contains("is the input"));
    assertEquals(IR, Files.readString(folder.resolve("a.ll")));
  }

  private String graph(int status, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(List.of(System.getProperty("milestone.home") + "/bin/milestone", "graph"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(status, process.waitFor(), output);
    return output;
  }
}
