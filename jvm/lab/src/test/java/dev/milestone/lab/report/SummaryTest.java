package dev.milestone.lab.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.system.Subprocess;
import dev.milestone.lab.trials.Examples;
import dev.milestone.lab.trials.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryTest {
  static void assertSays(String text, String... parts) {
    for (String part : parts) {
      assertTrue(text.contains(part), "expected '" + part + "' in:\n" + text);
    }
  }

  @Test
  void aGainComesWithItsIntervalAndEveryFigureWithItsBasis() {
    assertSays(
        Summary.text(Runs.tuned(10)),
        "The tuned build is 2.00x as fast as stock (95% interval 1.96x to 2.04x).\n",
        "time    2 s -> 1 s, 0.500x (0.490 to 0.510); measured, 12 paired runs\n",
        "energy  8 J -> 6 J, 0.750x; modelled: a test\n",
        "Budget max-size=1.1 is met: 10500 bytes against a limit of 11000 bytes.",
        "stock's time against stock's: 1.000x (0.980 to 1.020)",
        "MILESTONE_OPTIONS=plan=/p/plan.json");
  }

  @Test
  void everyOtherEndingIsSaidPlainly() {
    assertSays(
        Summary.text(Runs.stock()), "Nothing beat stock in 30 trials, so the plan is stock.");
    assertSays(
        Summary.text(Runs.overBudget()),
        "No plan meets max-size=1.1",
        "is not met: 12100 bytes against a limit of 11000 bytes, 10.0% over.");
    assertSays(Summary.text(Runs.unfinished(20)), "Unfinished after 20 trials", "not confirmed");
    assertSays(
        Summary.text(Runs.pareto()), "time 1.200x  size 0.900x  energy 0.750x  /p/small.json");
  }

  @Test
  void whatWasNotTakenIsNotMentioned() {
    String text = Summary.text(Runs.sizeOnly());
    assertSays(text, "4.2% smaller than stock");
    assertFalse(text.contains("time") || text.contains("energy"), text);
  }

  @Test
  void theReplayCommandSurvivesTheShell(@TempDir Path temporary) throws IOException {
    Path folder = Files.createDirectory(temporary.resolve("it's $here"));
    String build = "true && echo \"$CC\" '$CC' \"$MILESTONE_OPTIONS\" \"${PWD##*/}\"";
    Subject subject = new Subject("", build, List.of(), "", "", "", "", "", "", folder.toString());
    String command = Replay.command(subject, Examples.result("f", "/a b/plan.json").winner());
    assertEquals(
        "milestone-cc $CC plan=/a b/plan.json it's $here\n",
        Subprocess.in(temporary).output(List.of("sh", "-c", command)));
  }
}
