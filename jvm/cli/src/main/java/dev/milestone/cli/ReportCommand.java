package dev.milestone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.report.ReportJson;
import dev.milestone.lab.report.ReportPage;
import dev.milestone.lab.report.Summary;
import dev.milestone.lab.trials.Result;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.trials.TrialStore;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code milestone report}. */
@Command(
    name = "report",
    description = "Writes a run of `milestone tune` as one HTML page, or prints it as JSON.",
    footer = {"%nExamples:", "  milestone report --out report.html", "  milestone report --list"})
final class ReportCommand implements Callable<Integer> {
  @Option(names = "--database", paramLabel = "FILE", description = "The database that holds it.")
  Path database = Path.of("milestone.db");

  @Option(names = "--run", paramLabel = "N", description = "Its number; by default the latest.")
  @Nullable Long number;

  @Option(names = "--list", description = "List the runs instead.")
  boolean list;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "The page to write; by default report.html, and with --json none. A name that ends in"
              + " .json gets the JSON.")
  @Nullable Path out;

  @Option(names = "--json", description = "Print JSON rather than a summary.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    if (list && (number != null || out != null)) {
      throw new MilestoneException("--list prints all the runs; leave out --run and --out");
    }
    try (TrialStore store = TrialStore.openToRead(database)) {
      if (list) {
        System.out.print(json ? ReportJson.list(store.runs()) : Summary.list(store.runs()));
        return 0;
      }
      Run run = store.run(number != null ? number : store.latest());
      if (json && out == null) {
        System.out.print(ReportJson.of(run));
        return 0;
      }
      Path file = out != null ? out : Path.of("report.html");
      write(run, file);
      System.out.print(json ? ReportJson.of(run) : Summary.text(run) + "Wrote " + file + "\n");
    }
    return 0;
  }

  private void write(Run run, Path file) throws IOException {
    OutputFile.check("--out", file, List.of());
    if (Files.exists(file) && (Files.isSameFile(file, database) || isPlan(run, file))) {
      throw new MilestoneException(
          file + " is the run's database or one of its plans; give --out another file");
    }
    String text = file.toString().endsWith(".json") ? ReportJson.of(run) : ReportPage.of(run);
    Files.write(file, text.getBytes(UTF_8));
  }

  private static boolean isPlan(Run run, Path file) throws IOException {
    Result result = run.result();
    if (result == null) {
      return false;
    }
    List<Result.Point> points = new ArrayList<>(result.front());
    points.add(result.winner());
    for (Result.Point point : points) {
      if (new File(point.file()).isFile() && Files.isSameFile(Path.of(point.file()), file)) {
        return true;
      }
    }
    return false;
  }
}
