package dev.milestone.lab.bench;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.format.Page;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What runs on one target and sample found, taken together. Each build is compared with the stock
 * of its own run. Where runs measured the same row on the same project, the last one counts.
 */
public final class SizeResults {
  private final List<SizeReport> runs;
  private final Map<String, Build.Measured> stock = new LinkedHashMap<>();
  private final Map<Row, List<Comparison>> comparisons = new EnumMap<>(Row.class);
  private final Map<Row, String> options = new EnumMap<>(Row.class);
  private final List<Build.Failed> failures = new ArrayList<>();
  private final List<RowSummary> rows;

  private record Outcome(SizeReport run, Build build) {}

  /** The combined figures, for programs. */
  public record Figures(
      Target target,
      int every,
      List<RowSummary> rows,
      List<Lead> leads,
      List<Build.Failed> failures) {}

  /** One result for each target and sample among the runs. */
  public static List<SizeResults> combine(List<SizeReport> runs) {
    return runs.stream()
        .collect(
            Collectors.groupingBy(
                run -> Map.entry(run.target(), run.every()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(SizeResults::new)
        .toList();
  }

  SizeResults(List<SizeReport> runs) {
    this.runs = runs;
    Map<Row, Map<String, Outcome>> outcomes = new EnumMap<>(Row.class);
    for (SizeReport run : runs) {
      List<Build> builds = new ArrayList<>(run.builds());
      builds.addAll(run.failures());
      for (Build build : builds) {
        outcomes
            .computeIfAbsent(build.row(), row -> new LinkedHashMap<>())
            .put(build.project(), new Outcome(run, build));
      }
      run.builds().stream().filter(build -> build.row() == Row.OZ).forEach(this::addStock);
    }
    outcomes.forEach(this::addRow);
    rows = comparisons.values().stream().map(RowSummary::of).toList();
  }

  private void addStock(Build.Measured build) {
    Build.Measured earlier = stock.put(build.project(), build);
    if (earlier != null && !sizes(earlier).equals(sizes(build))) {
      throw new MilestoneException(
          "the runs disagree on stock's objects for %s on %s; combine only runs of one corpus and compiler"
              .formatted(build.project(), target()));
    }
  }

  private static List<Long> sizes(Build.Measured build) {
    return build.objects().stream().map(object -> object.size().total()).toList();
  }

  /** A row without every project is left out, as its mean would not be comparable. */
  private void addRow(Row row, Map<String, Outcome> outcomes) {
    for (Outcome outcome : outcomes.values()) {
      if (outcome.build() instanceof Build.Failed failed) {
        failures.add(failed);
      }
    }
    List<Comparison> projects = new ArrayList<>();
    for (String project : stock.keySet()) {
      Outcome outcome = outcomes.get(project);
      if (outcome == null) {
        failures.add(new Build.Failed(project, row, "no run measured it"));
      } else if (outcome.build() instanceof Build.Measured build) {
        projects.add(outcome.run().comparison(build));
        addOptions(row, outcome.run().options());
      }
    }
    if (projects.size() == stock.size()) {
      comparisons.put(row, projects);
    }
  }

  private void addOptions(Row row, String added) {
    String earlier = row.isPeer() ? null : options.put(row, added);
    if (earlier != null && !earlier.equals(added)) {
      throw new MilestoneException(
          "the row %s has --options '%s' on some projects and '%s' on others; leave out one of the runs"
              .formatted(row, earlier, added));
    }
  }

  Target target() {
    return runs.get(0).target();
  }

  /** Names the target and the sample. */
  String title() {
    int every = runs.get(0).every();
    return target() + (every > 1 ? ", 1 unit in " + every : "");
  }

  List<SizeReport> runs() {
    return runs;
  }

  List<RowSummary> rows() {
    return rows;
  }

  Optional<RowSummary> row(Row row) {
    return rows.stream().filter(summary -> summary.row() == row).findFirst();
  }

  /** A row's build of each project; none if the row is left out. */
  List<Build.Measured> builds(Row row) {
    return comparisons.getOrDefault(row, List.of()).stream().map(Comparison::build).toList();
  }

  /** What {@code --options} added to a row. */
  String options(Row row) {
    return options.getOrDefault(row, "");
  }

  /** The policy at default effort against each twin that had the same options. */
  List<Lead> leads() {
    List<Comparison> policy = comparisons.get(Row.DEFAULT);
    List<Lead> leads = new ArrayList<>();
    comparisons.forEach(
        (row, twin) -> {
          if (policy != null
              && row.kind() == Row.Kind.TWIN
              && options(row).equals(options(Row.DEFAULT))) {
            leads.add(
                Lead.of(row, Pairing.ofBytes(policy), Pairing.ofBytes(twin), runs.get(0).seed()));
          }
        });
    return leads;
  }

  /** Each different measurement of start-up: one for each run that loaded the plugin. */
  List<StartUp> startUps() {
    return runs.stream().map(SizeReport::startUp).filter(Objects::nonNull).toList();
  }

  public List<Build.Failed> failures() {
    return List.copyOf(failures);
  }

  public Figures figures() {
    return new Figures(target(), runs.get(0).every(), rows, leads(), failures());
  }

  public String toMarkdown() {
    Page page = new Page();
    new SizeTables(this, page).write();
    new FootprintTables(this, page).write();
    new CostTables(this, page).write();
    page.list(
        "Warnings",
        "These files count above, as the compile left them.",
        runs.stream().flatMap(run -> run.warnings().stream()).distinct().toList());
    page.list(
        "Failures",
        "These rows are left out above; where stock failed, the project is.",
        failures.stream()
            .map(failed -> failed.row().label() + ", " + failed.project() + ": " + failed.reason())
            .toList());
    return page.toString();
  }
}
