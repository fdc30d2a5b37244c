package dev.milestone.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.Installation;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainCommandTest {
  private static final String SOURCE =
      """
      int work(int, int);
      int sum(int *p, int n) { int s = 0; while (n--) s += work(*p++, s) + work(n, s); return s; }
      int pick(int a, int b) { return a > b ? work(a, 1000) + a : work(b, 1000) - b; }
      """;

  @TempDir Path folder;

  private Subprocess.Result milestone(String arguments) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(Installation.current().home().resolve("bin/milestone").toString()));
    command.addAll(List.of(arguments.split(" ", -1)));
    return Subprocess.in(folder).run(command);
  }

  @Test
  void modelsTrainedOnAUsersOwnCodeDriveThePlugin() throws IOException {
    Files.writeString(folder.resolve("a.c"), SOURCE);
    Files.writeString(folder.resolve("b.c"), SOURCE.replace("1000", "7"));
    Files.writeString(
        folder.resolve("manifest.json"),
        """
        {"version": 1, "projects": [
          {"name": "a", "split": "train", "language": "c", "license": "MIT",
           "origin": {"folder": "."}, "sources": ["a.c"]},
          {"name": "b", "split": "validation", "language": "c", "license": "MIT",
           "origin": {"folder": "."}, "sources": ["b.c"]}]}
        """);
    Subprocess.Result explore =
        milestone(
            "explore --manifest manifest.json --targets x86_64 --generations 0 --book-size 3 --threads 1");
    assertEquals(0, explore.status(), explore.errors());

    Subprocess.Result unwritable = milestone("train -o a.c");
    assertTrue(unwritable.errors().contains("cannot write models to a.c"), unwritable.errors());

    String homeless =
        Subprocess.in(folder)
            .with(
                Map.of(
                    "JAVA_TOOL_OPTIONS", "-Duser.home=absent",
                    "XDG_CACHE_HOME", folder + "/a.c",
                    "DJL_CACHE_DIR", ""))
            .run(List.of(Installation.current().home() + "/bin/milestone", "train"))
            .errors();
    assertTrue(
        homeless.contains("set DJL_CACHE_DIR"), "PyTorch is never run from /tmp: " + homeless);

    Subprocess.Result train = milestone("train --epochs 20 -o own");
    assertEquals(0, train.status(), train.errors());
    assertTrue(train.output().matches("(?s).*x86_64 +1 round +1 +2 .*"), train.output());

    String plugin = "-fpass-plugin=" + Installation.current().plugin();
    Subprocess.Result compile =
        Subprocess.in(folder)
            .with(Map.of("MILESTONE_OPTIONS", "models=own"))
            .run(List.of("clang-19", "-Oz", plugin, "-Rpass=milestone", "-c", "a.c"));
    assertEquals(0, compile.status(), compile.errors());
    assertTrue(compile.errors().matches("(?s).*saved [1-9].*"), compile.errors());
  }

  @ParameterizedTest
  @CsvSource({
    "--database none.db, none.db does not exist",
    "--epochs 0, give --epochs from 1",
    "--goal forecast, holds no label of time",
    "--goal size --preset paper, leave out --goal size",
    "--from none, none holds no forecasting models"
  })
  void aBadRequestIsRefusedAndWritesNothing(String arguments, String expected) throws IOException {
    Subprocess.Result run = milestone("train " + arguments);
    assertEquals(1, run.status());
    assertTrue(run.errors().contains(expected), run.errors());
    assertFalse(Files.exists(folder.resolve("models")));
  }
}
