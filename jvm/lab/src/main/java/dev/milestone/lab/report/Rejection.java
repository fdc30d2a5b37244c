package dev.milestone.lab.report;

import dev.milestone.lab.trials.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The trials that were rejected for one cause, and the first few of them in full. */
record Rejection(String cause, int count, List<Example> examples) {
  private static final int MOST_CAUSES = 20;
  private static final int MOST_EXAMPLES = 3;
  private static final int MOST_CHARACTERS = 2000;

  record Example(int trial, String note, String text) {}

  /** From the commonest cause. */
  static List<Rejection> of(Run run) {
    Map<String, List<Example>> causes = new LinkedHashMap<>();
    for (int index = 0; index < run.steps().size(); index++) {
      Run.Step step = run.steps().get(index);
      String text = step.trial().rejection();
      if (text != null) {
        String cause = cut(text.strip().split(": |:?\\R", 2)[0], 200);
        causes
            .computeIfAbsent(
                causes.size() < MOST_CAUSES || causes.containsKey(cause) ? cause : "other causes",
                unused -> new ArrayList<>())
            .add(new Example(index + 1, step.note(), cut(text, MOST_CHARACTERS)));
      }
    }
    return causes.entrySet().stream()
        .map(
            cause ->
                new Rejection(
                    cause.getKey(),
                    cause.getValue().size(),
                    cause.getValue().stream().limit(MOST_EXAMPLES).toList()))
        .sorted(Comparator.comparing(Rejection::count).reversed())
        .toList();
  }

  private static String cut(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most)) + "…";
  }
}
