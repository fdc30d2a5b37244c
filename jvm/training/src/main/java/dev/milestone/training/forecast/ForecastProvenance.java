package dev.milestone.training.forecast;

import dev.milestone.lab.learn.Specimen;
import dev.milestone.training.ir2score.ScorerComparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How forecasting models came to be. It is for people; no compile reads it.
 *
 * @param start "random", "warm", or "fine-tuned" where only earlier models' predictor was adjusted
 * @param settings those of the manifest
 * @param usual null if the earlier models chose it
 */
public record ForecastProvenance(
    int version,
    ForecastOptions options,
    String start,
    Map<String, String> versions,
    List<Data> data,
    Map<String, String> settings,
    @Nullable UsualRecipe usual,
    List<PredictorScore> predictor,
    List<ChoiceScore> choices,
    ScorerComparison scorers) {

  /** The labels of one kind of workload in one split. */
  public record Data(
      String kind, String split, long workloads, int functions, long labels, long timedLabels) {
    static List<Data> of(List<Specimen> specimens) {
      return specimens.stream()
          .collect(
              Collectors.groupingBy(
                  one -> one.kind() + " " + one.split(), TreeMap::new, Collectors.toList()))
          .values()
          .stream()
          .map(
              group ->
                  new Data(
                      group.get(0).kind().name().toLowerCase(Locale.ROOT),
                      group.get(0).split().toString(),
                      group.stream().map(Specimen::workload).distinct().count(),
                      group.size(),
                      group.stream().mapToLong(one -> one.labels().size()).sum(),
                      timed(group)))
          .toList();
    }

    static long timed(List<Specimen> specimens) {
      return specimens.stream()
          .filter(specimen -> specimen.share() > 0)
          .flatMap(specimen -> specimen.labels().values().stream())
          .filter(label -> Double.isFinite(label.ratios().seconds()))
          .count();
    }
  }

  /** The held-out tables. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    if (!predictor.isEmpty()) {
      lines.add("The predictor's mean error in the logarithm, on functions that it did not learn:");
      lines.add(PredictorScore.HEADING);
      predictor.forEach(score -> lines.add(score.line()));
    }
    if (choices.isEmpty()) {
      lines.add("No validation function is timed, so the policy has no score.");
    } else {
      lines.add("Cost saved on the validation functions, by lookup in the labels:");
      lines.add(choices.get(0).heading());
      choices.forEach(score -> lines.add(score.line()));
    }
    if (!scorers.standings().isEmpty()) {
      lines.addAll(scorers.lines());
    }
    lines.add(
        "The policy is %s, the caution %s, and the usual recipe %s."
            .formatted(settings.get("policy"), settings.get("caution"), settings.get("usual")));
    return lines;
  }
}
