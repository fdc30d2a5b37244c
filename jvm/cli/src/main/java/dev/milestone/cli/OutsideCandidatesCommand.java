package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.forecast.Situation;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.Views;
import dev.milestone.core.options.Options;
import dev.milestone.core.outside.CandidateRows;
import dev.milestone.core.outside.Role;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Limits;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.lab.learn.SpecimenStore;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone outside candidates}. */
@Command(
    name = "candidates",
    description = "Writes a scorer's rows: of a compile, or with the times that `evolve` measured.",
    footer = {
      "%nExamples:",
      "  milestone outside candidates -o rows.csv -- clang-19 -O3 -c a.c",
      "  milestone outside candidates --database milestone.db -o timed.csv"
    })
final class OutsideCandidatesCommand implements Runnable {
  private static final List<String> KEYS =
      List.of("file", "function", "recipe", Role.SCORER.output(), "log_time_error");

  @Option(
      names = "--database",
      paramLabel = "FILE",
      description = "Take the timed train and validation functions of this database.")
  private @Nullable Path database;

  @Mixin private CompilesOption compiles = new CompilesOption();
  @Mixin private TextOutput output = new TextOutput();
  @Mixin JsonOption json = new JsonOption();

  @Override
  public void run() {
    if (database != null && compiles.isGiven()) {
      throw new MilestoneException("give either --database or a compile, not both");
    }
    output.write(
        "the candidates", database == null ? compiles.inputs() : List.of(database), this::write);
  }

  private void write(Writer out) throws IOException {
    RowWriter table = RowWriter.ofModel(out, json.isOn(), KEYS, CandidateRows.COLUMNS);
    if (database == null) {
      compiles.forEach((file, clang) -> addCompiled(file, clang, table));
    } else {
      try (SpecimenStore store = SpecimenStore.open(database)) {
        for (Specimen specimen : store.read(Split.TRAIN, Split.VALIDATION)) {
          addTimed(specimen, table);
        }
      }
    }
    table.end();
  }

  private static void addTimed(Specimen specimen, RowWriter table) throws IOException {
    Situation stock = specimen.situation();
    for (Map.Entry<Recipe, Label> entry : specimen.labels().entrySet()) {
      Label label = entry.getValue();
      double logarithm = Math.log(label.ratios().seconds());
      if (label.candidate() != null && Double.isFinite(logarithm)) {
        table.add(
            List.of(
                specimen.workload(), stock.name(), entry.getKey(), logarithm, label.timeError()),
            CandidateRows.of(stock.stock(), label.candidate()));
      }
    }
  }

  /** Each recipe of the book, on every function at once. */
  private static void addCompiled(String file, Host clang, RowWriter table)
      throws IOException, Unmeasurable {
    Limits limits = new Limits(clang, Options.parse(""), new Views(true, true, false));
    Map<String, FunctionState> stock = new TreeMap<>(limits.insight().states());
    for (Recipe recipe : ForecastModels.read(Installation.current().models()).book()) {
      Plan plan =
          limits.plan(
              stock.keySet().stream().collect(Collectors.toMap(name -> name, name -> recipe)));
      Map<String, FunctionState> states = clang.states(clang.lower(plan), false);
      for (Map.Entry<String, FunctionState> function : stock.entrySet()) {
        FunctionState candidate = states.get(function.getKey());
        if (candidate != null && !plan.recipeOf(function.getKey()).isStock()) {
          table.add(
              List.of(file, function.getKey(), recipe, Double.NaN, Double.NaN),
              CandidateRows.of(function.getValue(), candidate));
        }
      }
    }
  }
}
