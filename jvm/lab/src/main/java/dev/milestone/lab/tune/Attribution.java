package dev.milestone.lab.tune;

import dev.milestone.lab.build.Job;
import dev.milestone.lab.run.Heat;
import dev.milestone.lab.trials.FunctionTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Says which job each sampled function belongs to. */
final class Attribution {
  /**
   * The job of time that is spent in the C library, in the kernel, or in code that we do not
   * compile.
   */
  static final String ELSEWHERE = "";

  private final Workshop workshop;
  private final Map<String, List<String>> definers = new HashMap<>();
  private final Set<String> outlined = new HashSet<>();

  Attribution(Workshop workshop) {
    this.workshop = workshop;
    for (Job job : workshop.user().jobs()) {
      job.symbols().forEach(symbol -> define(symbol, job.name()));
    }
  }

  private void define(String symbol, String job) {
    definers.computeIfAbsent(symbol, none -> new ArrayList<>()).add(job);
  }

  static String key(String job, String function) {
    return job + " " + function;
  }

  /** The time of each function, scaled so that all come to this many seconds. */
  Map<String, FunctionTime> times(Heat heat, double seconds) {
    // A candidate may keep a function that stock inlines everywhere.
    workshop
        .opened()
        .forEach(
            (name, job) -> {
              if (outlined.add(name)) {
                job.functions().forEach(function -> define(function, name));
              }
            });
    double scale = seconds / heat.seconds();
    Map<String, FunctionTime> times = new TreeMap<>();
    add(times, new FunctionTime(ELSEWHERE, "", heat.elsewhere() * scale, 0));
    heat.functions()
        .forEach(
            (symbol, spot) -> {
              String job = jobOf(symbol);
              add(
                  times,
                  new FunctionTime(
                      job,
                      job.isEmpty() ? "" : symbol.name(),
                      spot.seconds() * scale,
                      spot.samples()));
            });
    return times;
  }

  private static void add(Map<String, FunctionTime> times, FunctionTime time) {
    times.merge(
        key(time.job(), time.symbol()),
        time,
        (one, other) ->
            new FunctionTime(
                one.job(),
                one.symbol(),
                one.seconds() + other.seconds(),
                one.samples() + other.samples()));
  }

  /** Of several copies of an inline function the linker keeps the first, as a rule. */
  private String jobOf(Heat.Symbol symbol) {
    // Passes name their copies of a function after it, as in f.specialized.1.
    String stem = symbol.name().split("\\.", 2)[0];
    List<String> jobs =
        definers.getOrDefault(symbol.name(), definers.getOrDefault(stem, List.of(ELSEWHERE)));
    return jobs.stream()
        .filter(job -> ("/" + job).endsWith("/" + symbol.file()))
        .findFirst()
        .orElse(jobs.get(0));
  }
}
