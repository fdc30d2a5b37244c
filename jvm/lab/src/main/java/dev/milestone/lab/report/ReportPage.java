package dev.milestone.lab.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.trials.Subject;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A run as one HTML page, with no script, that loads nothing else. */
public final class ReportPage {
  /** What page.html names. The template escapes every value. */
  record View(
      long number,
      String status,
      Subject subject,
      String headline,
      boolean isStock,
      String planHeading,
      List<Verdict.Row> rows,
      List<String> notes,
      String replay,
      List<RewriteView> rewrites,
      FrontView front,
      CourseView course,
      int trials,
      FunctionsView functions,
      List<Rejection> rejections,
      List<Fact> facts) {}

  record Fact(String name, String value) {}

  private ReportPage() {}

  public static String of(Run run) throws IOException {
    Verdict verdict = new Verdict(run);
    Status status = Status.of(run.result());
    View view =
        new View(
            run.number(),
            status.word(),
            run.start().subject(),
            verdict.headline(),
            verdict.point().isStock(),
            switch (status) {
              case TUNED, STOCK -> "tuned";
              case OVER_BUDGET -> "nearest";
              case UNFINISHED -> "best so far";
            },
            verdict.rows(),
            verdict.notes(),
            Replay.command(run.start().subject(), verdict.point()),
            RewriteView.of(run).stream().toList(),
            FrontView.of(run, verdict.point()),
            CourseView.of(run),
            run.steps().size(),
            FunctionsView.of(run, verdict.point().plan()),
            Rejection.of(run),
            facts(run.start()));
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .zeroIsFalse(true)
        .withLoader(name -> new StringReader(resource(name)))
        .compile(resource("page.html"))
        .execute(view);
  }

  private static List<Fact> facts(Run.Start start) {
    Subject subject = start.subject();
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("started", start.time().truncatedTo(ChronoUnit.SECONDS).toString()));
    facts.add(new Fact("folder", subject.folder()));
    facts.add(new Fact("build", subject.build()));
    subject.runs().forEach(command -> facts.add(new Fact("run", command)));
    facts.add(new Fact("check", subject.check()));
    facts.add(new Fact("time from", subject.timeFrom()));
    facts.add(new Fact("artifact", subject.artifact()));
    facts.add(new Fact("energy source", start.energySource()));
    facts.add(new Fact("energy command", subject.energyCommand()));
    facts.add(new Fact("objective", start.goal().objective().toString()));
    facts.add(new Fact("search", start.search() + ", seed " + start.seed()));
    facts.add(new Fact("processor", subject.cpu()));
    facts.removeIf(fact -> fact.value().isEmpty());
    return facts;
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(ReportPage.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
