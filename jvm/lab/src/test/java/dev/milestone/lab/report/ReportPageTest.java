package dev.milestone.lab.report;

import static dev.milestone.lab.report.SummaryTest.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.CountingActions;
import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.ScalarActions;
import dev.milestone.core.plan.Sites;
import dev.milestone.core.plan.Subsequences;
import dev.milestone.lab.format.Scale;
import dev.milestone.lab.trials.Examples;
import dev.milestone.lab.trials.ProgramPlan;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.trials.Trial;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReportPageTest {
  @Test
  void everyEndingGivesAPageThatLeadsWithItsVerdictAndLoadsNothing() throws IOException {
    for (Run run : Runs.all()) {
      String page = ReportPage.of(run);
      assertSays(page, "<h1>" + new Verdict(run).headline().replace("=", "&#x3D;") + "</h1>");
      assertFalse(
          Pattern.compile("NaN|Infinity|null|<script|<link|src=|href=|url\\(|@import")
              .matcher(page)
              .find(),
          page);
    }
  }

  @Test
  void thePageHasTheFrontTheGainsTheReasonsAndTheRejections() throws IOException {
    assertSays(
        ReportPage.of(Runs.pareto()),
        "<code>/p/small.json</code>",
        "size <b>0.900x</b> 9000 bytes");
    assertSays(
        ReportPage.of(Runs.tuned(100)),
        "modelled: a test",
        "<code>grid::relax(double*, int)</code>",
        "time <b>0.444x</b> 1.80 s → 800 ms",
        "On loop 2: unrolls the loop 4 times.",
        "grid::relax(double*, int) won.",
        "100 trials in 2 min: 5 reused from the database, 10 rejected.",
        "<b>6</b> the check failed</summary>",
        "<b>4</b> it timed out</summary>");
  }

  @Test
  void aUsersTextStaysText() throws IOException {
    String text = "<em>\"&{{x}}";
    Run.Step step =
        new Run.Step(Trial.rejected(ProgramPlan.STOCK, "", text), 0, false, text, Run.STOCK);
    Run.Start start = Examples.start(Examples.subject(text), Examples.STOCK);
    String page = ReportPage.of(new Run(1, start, List.of(step), Examples.result(text, text)));
    assertFalse(page.contains("<em>"), page);
    assertSays(page, "<code>&lt;em&gt;&quot;&amp;{{x}}</code>");
  }

  @Test
  void twoThousandTrialsMakeALightPage() throws IOException {
    String page = ReportPage.of(Runs.tuned(2000));
    assertSays(page, "2000 trials");
    assertTrue(page.length() < 400_000, page.length() + " characters");
  }

  @Test
  void theCoursesLineFallsToTheBestTrial() {
    Run run = Runs.unfinished(50);
    Chart chart = CourseView.of(run).chart();
    Chart.Line last = chart.lines().get(chart.lines().size() - 1);
    assertEquals(chart.vertical().place(new Verdict(run).point().time().ratio()), last.y2());
    assertEquals(chart.horizontal().place(50), last.x2());
  }

  @Test
  void ticksAreRoundAndLowRatiosLieLow() {
    assertEquals(
        List.of(new Scale.Tick("100.0%", "0.5"), new Scale.Tick("75.0%", "1.0")),
        new Scale(0.5, 2.5, false, true).ticks().subList(0, 2));
    assertEquals(
        List.of(new Scale.Tick("0.0%", "0"), new Scale.Tick("80.0%", "1")),
        new Scale(0, 1.25, true, false).ticks());
  }

  @Test
  void everyActionIsExplained() {
    Stream<String> actions =
        Stream.of(
                Catalogue.moduleActions(),
                Catalogue.functionActions(),
                ScalarActions.all(),
                LoopActions.all(),
                List.of(Catalogue.action(CountingActions.USE_PROFILE)),
                List.of(Catalogue.action(CountingActions.NO_PROFILE)),
                Subsequences.actions())
            .flatMap(List::stream)
            .map(Action::name);
    assertEquals(
        List.of(),
        Stream.concat(actions, Sites.loopActions().stream())
            .filter(name -> Meanings.listed(name) == null)
            .toList());
    Symbols symbols = Symbols.of(List.of("_Z1fv"));
    assertEquals("Inlines call 2 of f().", Meanings.of("inline@_Z1fv#2", symbols));
    assertEquals("Does not inline its calls of g.", Meanings.of("no-inline@g", symbols));
    assertSays(Meanings.of("teleport", symbols), "another version");
  }
}
