package dev.milestone.lab.bench;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import dev.milestone.lab.corpus.Target;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a size benchmark, down to each object.
 *
 * @param rows leaves out a row that failed on any project, as its mean would not be comparable
 * @param leads the policy at default effort against each twin
 */
public record SizeReport(
    int version,
    Target target,
    int every,
    int threads,
    long seed,
    List<RowSummary> rows,
    List<Lead> leads,
    @Nullable StartUp startUp,
    List<Build.Failed> failures,
    List<String> warnings,
    List<Build.Measured> builds) {
  private static final int VERSION = 1;

  static SizeReport of(
      SizeBenchmark benchmark,
      @Nullable StartUp startUp,
      List<Build> builds,
      List<String> warnings) {
    Map<Row, List<Build.Measured>> byRow = new EnumMap<>(Row.class);
    List<Build.Measured> measured = new ArrayList<>();
    List<Build.Failed> failures = new ArrayList<>();
    for (Build build : builds) {
      if (build instanceof Build.Measured good) {
        measured.add(good);
        byRow.computeIfAbsent(good.row(), unused -> new ArrayList<>()).add(good);
      } else {
        failures.add((Build.Failed) build);
      }
    }
    failures.forEach(failure -> byRow.remove(failure.row()));

    List<Build.Measured> stock = byRow.getOrDefault(Row.OZ, List.of());
    List<Build.Measured> policy = byRow.get(Row.DEFAULT);
    List<RowSummary> rows = new ArrayList<>();
    List<Lead> leads = new ArrayList<>();
    byRow.forEach(
        (row, projects) -> {
          rows.add(RowSummary.of(projects, stock, startUp));
          if (policy != null && row.kind() == Row.Kind.TWIN) {
            leads.add(
                Lead.of(
                    row,
                    RowSummary.pair(policy, stock, Pairing::ofBytes),
                    RowSummary.pair(projects, stock, Pairing::ofBytes),
                    benchmark.seed()));
          }
        });
    return new SizeReport(
        VERSION,
        benchmark.target(),
        benchmark.every(),
        benchmark.threads(),
        benchmark.seed(),
        rows,
        leads,
        startUp,
        failures,
        warnings,
        measured);
  }

  public String toJson() {
    JsonSerializer<Object> byName = (value, type, context) -> new JsonPrimitive(value.toString());
    return new GsonBuilder()
            .registerTypeAdapter(Row.class, byName)
            .registerTypeAdapter(Target.class, byName)
            .disableHtmlEscaping()
            .setPrettyPrinting()
            .create()
            .toJson(this)
        + "\n";
  }

  public String toMarkdown() {
    return new SizeTables(this).render();
  }
}
