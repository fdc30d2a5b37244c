package dev.milestone.lab.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluatorTest {
  private final Path folder;
  private final Bench bench;

  EvaluatorTest(@TempDir Path folder) {
    this.folder = folder;
    bench = new Bench(folder);
  }

  @Test
  void reportsAFailingRunOrCheckWithItsOutput() throws IOException {
    bench.refuses(bench.script("echo no input >&2; exit 4"), "./program", "status 4", "no input");
    bench.check = "echo 3 tests failed; false";
    bench.refuses(bench.script("true"), "--check", "3 tests failed");
  }

  @Test
  void asksForACheckWhereOutputVaries() throws IOException {
    Binary stock = bench.script("echo pid $$");
    bench.refuses(stock, "varies", "--check", "\"pid ");
    bench.check = "true";
    assertEquals(Optional.empty(), bench.calibrate(stock).reject(bench.script("echo other")));
  }

  @Test
  void blamesNoCandidateForAnOutputThatVariesSlowly() throws IOException {
    Files.writeString(folder.resolve("day"), "Monday");
    Evaluator evaluator = bench.calibrate(bench.script("cat day"));
    Files.writeString(folder.resolve("day"), "Tuesday");
    Binary candidate = bench.script("cat day");
    var fault = assertThrows(MilestoneException.class, () -> evaluator.reject(candidate));
    assertTrue(fault.getMessage().contains("--check"));
  }

  @Test
  void comparesStandardErrorUnlessItVariesBesideASteadyOutput() throws IOException {
    assertTrue(
        bench
            .calibrate(bench.script("echo 1; echo 2 >&2"))
            .reject(bench.script("echo 1; echo 3 >&2"))
            .isPresent());
    bench.refuses(bench.script("echo $$ >&2"), "varies");
    Evaluator evaluator = bench.calibrate(bench.script("echo 1; echo $$ >&2"));
    assertTrue(evaluator.notes().toString().contains("only its standard output is compared"));
    assertEquals(Optional.empty(), evaluator.reject(bench.script("echo 1")));
  }

  @Test
  void refusesARunThatRebuildsTheProgram() throws IOException {
    bench.runs = List.of("cp program new && mv new program && ./program");
    bench.refuses(bench.script("true"), "rebuilds", "--build");
  }

  @Test
  void saysWhyACandidateIsRejected() throws IOException {
    Evaluator evaluator = bench.calibrate(bench.script("echo 42"));
    assertEquals(
        Optional.of("the output of --run `./program` differs: \"43\" where stock printed \"42\""),
        evaluator.reject(bench.script("echo 43")));
    assertEquals(
        Optional.of("--run `./program` exited with status 1"),
        evaluator.reject(bench.script("echo 42; exit 1")));
    assertEquals(
        Optional.of("--run `./program` crashed (SIGSEGV)"),
        evaluator.reject(bench.script("echo 42; kill -SEGV $$")));
    assertEquals(
        Optional.of("--run `./program` timed out"),
        evaluator.reject(bench.script("sleep 100 & echo $! >child; wait")));
    long child = Long.parseLong(Files.readString(folder.resolve("child")).strip());
    assertTrue(ProcessHandle.of(child).isEmpty());
  }

  @Test
  void runsTheCheckOnTheCandidateInItsBuildsEnvironment() throws IOException {
    bench.check = "cmp program $BUILD && ./program | grep good";
    Evaluator evaluator = bench.calibrate(bench.script("echo good"));
    assertEquals(Optional.empty(), evaluator.reject(bench.script("echo good too")));
    assertTrue(evaluator.reject(bench.script("echo bad")).orElseThrow().startsWith("--check"));
  }

  @Test
  void checksEveryTimedRunAndNamesTheSideThatFailed() throws IOException {
    Binary stock = bench.script("true");
    Evaluator evaluator = bench.calibrate(stock);
    Binary flaky = bench.script("[ ! -e ran ] && touch ran");
    assertEquals(Optional.empty(), evaluator.reject(flaky));
    String reason = "--run `./program` exited with status 1";
    assertEquals(new Race.Rejected(reason, false), evaluator.race(flaky, stock, 100));
    assertEquals(new Race.Rejected(reason, true), evaluator.race(stock, flaky, 100));
    Confirmation confirmation = evaluator.confirm(flaky, stock);
    assertEquals(Optional.of(reason), confirmation.rejection());
    assertFalse(confirmation.isFaster());
  }

  @Test
  void findsAndConfirmsARealGain() throws IOException {
    Binary stock = bench.compile("int main() { SPIN(20) }");
    Binary faster = bench.compile("int main() { SPIN(3) }");
    Evaluator evaluator = bench.calibrate(stock);
    var race = (Race.Timed) evaluator.race(faster, stock, 0.02);
    assertTrue(race.time().ratio() < 0.8, race.toString());
    assertEquals(race.time().runs(), race.rivalHeat().size());
    assertTrue(
        Heat.mean(race.candidateHeat()).seconds() < Heat.mean(race.rivalHeat()).seconds() / 2);
    assertTrue(evaluator.confirm(faster, stock).time().ratio() < 0.8);
  }

  @Test
  void spendsFewRunsOnClearCasesAndNoneOnATwin() throws IOException {
    bench.timeFrom = Pattern.compile("took (\\S+)");
    Bench.Program stock = bench.script("echo took 1");
    Evaluator evaluator = bench.calibrate(stock);
    Bench.Program loser = bench.script("echo took 2");
    evaluator.reject(loser);
    assertEquals(1, time(evaluator.race(loser, stock, 0.02)).runs());
    assertEquals(3, time(evaluator.race(bench.script("echo took 0.9"), stock, 0.02)).runs());

    int turns = stock.turns;
    assertEquals(Estimate.exact(1), time(evaluator.race(stock, stock, 0.02)));
    assertFalse(evaluator.confirm(stock, stock).isFaster());
    assertEquals(turns, stock.turns);

    evaluator.stopAt(Instant.now());
    assertEquals(1, time(evaluator.race(bench.script("echo took 1"), stock, 0.02)).runs());
  }

  @Test
  void sumsThePrintedTimesOfAllRunsAndComparesTheRest() throws IOException {
    bench.timeFrom = Pattern.compile("took ([0-9.]+)");
    bench.runs = List.of("./program 1", "./program 2");
    Binary stock = bench.script("echo result $1; echo took $1; echo took 500 ms >&2");
    Evaluator evaluator = bench.calibrate(stock);
    assertEquals(4, evaluator.stock().seconds(), 1e-9);
    Binary faster = bench.script("echo result $1; echo took 0.75; echo took 0.25 s >&2");
    Confirmation confirmation = evaluator.confirm(faster, stock);
    assertEquals(0.5, confirmation.time().ratio(), 1e-9);
    assertTrue(confirmation.isFaster());
    assertTrue(
        evaluator.reject(bench.script("echo result 1; echo took 1; echo took 1 >&2")).isPresent());
  }

  @Test
  void refusesAPatternThatGivesNoTime() throws IOException {
    bench.timeFrom = Pattern.compile("took (\\S+)");
    bench.refuses(bench.script("echo elapsed 3"), "finds no time", "elapsed 3");
    bench.refuses(bench.script("echo took ages"), "finds no time");
    bench.refuses(bench.script("echo took 0.00"), "zero");
    bench.timeFrom = Pattern.compile("took");
    bench.refuses(bench.script("echo took 3"), "no group");
  }

  @Test
  void countsTheTimeThatAProgramWaits() throws IOException {
    Evaluator evaluator = bench.calibrate(bench.script("sleep 0.03"));
    assertTrue(evaluator.stock().seconds() >= 0.03);
  }

  private static Estimate time(Race race) {
    return assertInstanceOf(Race.Timed.class, race).time();
  }
}
