package dev.milestone.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.milestone.core.Installation;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.speed.Group;
import dev.milestone.lab.speed.SpeedWorkload;
import dev.milestone.lab.speed.Workloads;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchSpeedCommandTest {
  private static final Path KERNELS =
      Path.of(System.getProperty("milestone.root"), "test-programs/kernels");

  @TempDir Path folder;
  private Path own;

  @BeforeEach
  void writeKernels() throws IOException {
    own = Files.createDirectory(folder.resolve("my kernels"));
    Files.writeString(
        own.resolve("kernels.json"),
        "{\"version\": 1, \"families\": [{\"split\": \"test\", \"kernels\": [\"small\", \"odd\"]}]}");
    Files.writeString(
        own.resolve("small.c"), "#define N 150\n#include \"" + KERNELS.resolve("syrk.c") + "\"\n");
  }

  private Subprocess.Result bench(String arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Installation.current().home().resolve("bin/milestone").toString(),
                "bench",
                "speed",
                "--kernels",
                own.toString(),
                "--rounds",
                "3"));
    command.addAll(List.of(arguments.split(" ", -1)));
    return Subprocess.in(folder).run(command);
  }

  /** The first summary's rows, by name. */
  private static Map<String, JsonObject> rows(Subprocess.Result result) {
    Map<String, JsonObject> rows = new LinkedHashMap<>();
    for (JsonElement row : summary(result).getAsJsonArray("rows")) {
      rows.put(row.getAsJsonObject().get("row").getAsString(), row.getAsJsonObject());
    }
    return rows;
  }

  private static JsonObject summary(Subprocess.Result result) {
    assertEquals(0, result.status(), result.errors());
    JsonObject json = JsonParser.parseString(result.output()).getAsJsonObject();
    return json.getAsJsonArray("summaries").get(0).getAsJsonObject();
  }

  @Test
  void aSecondRunBuildsOnlyTheNewRowsAndReportsAll() throws IOException {
    bench("--workloads small --rows o2,gcc");
    Subprocess.Result second = bench("--workloads small --rows o2,untiled,pgo --json");
    assertEquals(
        List.of("control", "o2", "untiled", "gcc", "pgo"), List.copyOf(rows(second).keySet()));
    assertTrue(second.errors().contains("small, pgo: "), second.errors());
    assertFalse(second.errors().contains("small, o2: "), second.errors());
    assertEquals(second.output(), bench("--report --json").output());
    assertTrue(bench("--workloads small --rows o2 --again").errors().contains("small, o2: "));
  }

  @Test
  void theSearchesRunThroughTheTunerWithTheirOwnCountsOfTrials() throws IOException {
    Subprocess.Result result =
        bench("--workloads small --rows tuned,random-twice --trials 2 --json");
    assertEquals(List.of("control", "tuned", "random-twice"), List.copyOf(rows(result).keySet()));
    JsonObject json = JsonParser.parseString(result.output()).getAsJsonObject();
    List<Integer> trials = new ArrayList<>();
    for (JsonElement row :
        json.getAsJsonArray("workloads").get(0).getAsJsonObject().getAsJsonArray("rows")) {
      trials.add(row.getAsJsonObject().getAsJsonArray("course").size());
    }
    // A search may end before it has spent all its trials.
    assertTrue(List.of(1, 2).contains(trials.get(2)), trials.toString());
    assertTrue(List.of(3, 4).contains(trials.get(3)), trials.toString());

    Subprocess.Result longer = bench("--workloads small --rows random --trials 3");
    assertEquals(1, longer.status());
    assertTrue(longer.errors().contains("was measured with --trials 2"), longer.errors());
  }

  @Test
  void theRowsOfManyGoalsHaveThePluginsOwnObjectsAndAreJudgedByMeasurement() throws IOException {
    JsonObject summary =
        summary(
            bench(
                "--workloads small --rows predicted,fixed,os,mu-0.1,mu-0.5,mu-0.9,max-energy-0.6,"
                    + "max-size-0.8 --json"));
    Map<String, String> goals =
        Map.of("mu-0.5", "mu=0.5", "max-size-0.8", "objective=speed;max-size=0.8");
    String plugin = "-fpass-plugin=" + Installation.current().plugin();
    for (Map.Entry<String, String> goal : goals.entrySet()) {
      Subprocess.in(folder)
          .with(Map.of("MILESTONE_OPTIONS", goal.getValue()))
          .output(List.of("clang-19", "-O3", plugin, "-c", own.resolve("small.c").toString()));
      Path swept = folder.resolve("milestone-speed/small/" + goal.getKey() + "/small.o");
      assertEquals(-1, Files.mismatch(folder.resolve("small.o"), swept), goal.getKey());
    }
    JsonObject size = summary.getAsJsonArray("budgets").get(1).getAsJsonObject();
    assertEquals(
        (double) ObjectSize.of(folder.resolve("milestone-speed/small/max-size-0.8/small.o")).total()
            / (double) ObjectSize.of(folder.resolve("milestone-speed/small/o3/small.o")).total(),
        size.get("result").getAsDouble(),
        1e-9);
    assertTrue(size.has("witness") && summary.has("blends"), summary.toString());
    assertTrue(summary.getAsJsonArray("budgets").get(0).getAsJsonObject().has("result"));
    assertTrue(bench("--report").output().contains("## Kernels: energy against time"));
  }

  @Test
  void aMeterTakesTheModelsPlace() throws IOException {
    Files.writeString(folder.resolve("meter"), "echo >>readings; wc -l <readings\n");
    Path meter = folder.resolve("meter");
    assertTrue(meter.toFile().setExecutable(true));
    JsonObject summary =
        summary(bench("--workloads small --rows max-energy-0.8 --json --energy-command ./meter"));
    JsonObject budget = summary.getAsJsonArray("budgets").get(0).getAsJsonObject();
    assertEquals(1, budget.get("result").getAsDouble());
    assertFalse(budget.get("met").getAsBoolean());
  }

  @Test
  void aRowThatPrintsSomethingElseHasNoFigures() throws IOException {
    Files.writeString(
        own.resolve("odd.c"),
        """
        #include <stdio.h>
        int main(void) {
        #ifndef __clang__
          puts("other");
        #endif
        }
        """);
    Subprocess.Result gcc = bench("--workloads odd --rows gcc --json");
    assertEquals(List.of("control"), List.copyOf(rows(gcc).keySet()));
    assertTrue(gcc.output().contains("odd, gcc -O3: its output differs"), gcc.output());
  }

  @Test
  void aWorkloadThatDoesNotCompileFailsWithTheCompilersWords() throws IOException {
    Files.writeString(own.resolve("odd.c"), "#error unfinished\n");
    Subprocess.Result result = bench("--workloads odd,small --rows o2");
    assertEquals(1, result.status());
    assertTrue(result.output().contains("error: unfinished"), result.output());
    assertTrue(result.output().contains("| small "), result.output());
  }

  @Test
  void aWorkloadThatAnotherProcessHoldsIsLeftToIt() throws IOException {
    Path held = Files.createDirectories(folder.resolve("milestone-speed/odd"));
    try (FileChannel lock = FileChannel.open(held.resolve("lock"), CREATE, WRITE)) {
      lock.lock();
      Subprocess.Result result = bench("--workloads odd,small --rows o2 --json");
      assertEquals(1, summary(result).get("workloads").getAsInt());
      assertTrue(result.errors().contains("odd: left to the process"), result.errors());
    }
  }

  @Test
  void aNewerOrTruncatedResultIsRefusedAndKept() throws IOException {
    Path file =
        Files.createDirectories(folder.resolve("milestone-speed/small")).resolve("result.json");
    for (String text : List.of("{\"version\": 2}", "{\"version\": 1, \"na", "{\"version\": 1}")) {
      Files.writeString(file, text);
      Subprocess.Result result = bench("--workloads small --rows o2");
      assertEquals(1, result.status());
      assertTrue(result.errors().startsWith("milestone: error: "), result.errors());
      assertTrue(result.errors().contains("small/result.json"), result.errors());
      assertEquals(text, Files.readString(file));
    }
  }

  @Test
  void aRealProgramIsAlsoTimedOnAnUnseenInput() throws IOException {
    JsonObject control = rows(bench("--workloads zlib --rows o3 --json")).get("control");
    assertTrue(control != null && control.has("unseen"));
  }

  @Test
  void aLoopOfTsvcGivesTheSameBitsUnderGcc() throws IOException {
    assertTrue(rows(bench("--workloads s212 --rows gcc --json")).containsKey("gcc"));
  }

  @Test
  void everyKernelIsListedAndPrintsTheSameWithAndWithoutOptimisation() throws IOException {
    Workloads workloads = Workloads.of(Installation.current(), null);
    List<SpeedWorkload> kernels = workloads.select(List.of(), List.of(Group.KERNELS), List.of());
    try (var files = Files.newDirectoryStream(KERNELS, "*.c")) {
      List<Path> sources = new ArrayList<>();
      files.forEach(sources::add);
      assertEquals(sources.size(), kernels.size());
    }
    for (SpeedWorkload kernel : kernels) {
      String output = runSmall(kernel, "-O3");
      assertTrue(output.matches("(\\w+ (?!0{16})\\p{XDigit}{16}\n)+"), kernel.name() + output);
      assertEquals(runSmall(kernel, "-O0"), output, kernel.name());
    }
    List<String> reported = List.of("gemm", "3mm", "floyd-warshall");
    assertEquals(3, workloads.select(reported, List.of(), List.of(Split.TEST)).size());
  }

  private String runSmall(SpeedWorkload kernel, String level) throws IOException {
    String source = KERNELS.resolve(kernel.name() + ".c").toString();
    Subprocess tools = Subprocess.in(folder);
    tools.output(List.of("clang-19", level, "-DN=23", "-DSTEPS=2", source, "-lm", "-o", "kernel"));
    return tools.output(List.of("./kernel"));
  }
}
