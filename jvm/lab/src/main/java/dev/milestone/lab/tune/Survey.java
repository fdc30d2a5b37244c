package dev.milestone.lab.tune;

import dev.milestone.core.goal.Figures;
import dev.milestone.core.plan.Plan;
import dev.milestone.lab.counts.BranchCounts;
import dev.milestone.lab.run.Binary;
import dev.milestone.lab.run.Estimate;
import dev.milestone.lab.run.Evaluator;
import dev.milestone.lab.run.Reading;
import dev.milestone.lab.trials.FunctionTime;
import dev.milestone.lab.trials.ProgramPlan;
import dev.milestone.lab.trials.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What stock costs, and where its time goes.
 *
 * @param stock a trial of the empty plan, whose scale all others share
 * @param heat by job and function, the share of the time, of the hot code that takes recipes
 * @param isSampled false if the shares come from counted instructions or are a guess
 * @param counts by job and function, for {@code use-profile}
 */
record Survey(
    Trial stock,
    Map<String, Map<String, Double>> heat,
    boolean isSampled,
    Map<String, Map<String, String>> counts,
    List<String> remarks) {
  private static final int SAMPLED_RUNS = 5;
  private static final double SAMPLED_SECONDS = 2;

  /** A job with a smaller share of the time is cold. */
  private static final double WARM = 0.003;

  private static final int MOST_JOBS = 32;

  /** For a program that is never run. */
  static Survey ofSize(Binary stock) {
    Figures figures = Figures.ofSize((double) stock.bytes());
    return new Survey(
        new Trial(ProgramPlan.STOCK, stock.digest(), null, figures, null, null, Map.of()),
        Map.of(),
        false,
        Map.of(),
        List.of());
  }

  static Survey take(
      Workshop workshop, Evaluator evaluator, Attribution attribution, TuneSettings settings)
      throws IOException {
    Binary stock = workshop.user().stock();
    Reading reading = evaluator.stock();
    int runs = (int) Math.max(1, Math.min(SAMPLED_RUNS, SAMPLED_SECONDS / reading.seconds()));
    Map<String, FunctionTime> times =
        evaluator
            .sample(stock, runs)
            .map(heat -> attribution.times(heat, heat.seconds()))
            .orElse(Map.of());
    Trial trial =
        new Trial(
            ProgramPlan.STOCK,
            stock.digest(),
            null,
            new Figures(reading.seconds(), (double) stock.bytes(), reading.joules()),
            Estimate.exact(1),
            Double.isNaN(reading.joules()) ? null : Estimate.exact(1),
            times);
    if (settings.isOnlySize()) {
      return new Survey(trial, Map.of(), false, Map.of(), List.of());
    }
    Map<String, Map<String, Double>> heat = shares(times);
    boolean isSampled = !heat.isEmpty();
    List<String> jobs = isSampled ? hottest(heat) : List.copyOf(workshop.names());
    workshop.keepResident(jobs.size() <= MOST_JOBS ? jobs : List.of());
    Map<String, BranchCounts> counted =
        new Counters(workshop, settings.run(), jobs, reading.seconds()).branches();
    List<String> remarks = new ArrayList<>();
    if (isSampled && counted.isEmpty() && !workshop.usesGcc()) {
      remarks.add("The program did not run with counters in it, so no profile was tried.");
    }
    if (!isSampled) {
      heat =
          normalised(
              workshop.forEach(
                  jobs, (name, job) -> weights(job, counted.get(name), counted.isEmpty())));
      remarks.add(
          counted.isEmpty()
              ? "The run could neither be sampled nor counted, so the hot code is a guess from its "
                  + (workshop.usesGcc() ? "size." : "loops.")
              : "The run gave no samples in the built code, so counted instructions chose the hot code.");
    }
    Map<String, Map<String, Double>> hot = new TreeMap<>(heat);
    hot.keySet().retainAll(hottest(heat));
    for (String name : List.copyOf(hot.keySet())) {
      workshop
          .job(name)
          .closure()
          .ifPresent(
              reason -> {
                hot.remove(name);
                remarks.add(name + " is hot, but stays stock: " + reason + ".");
              });
    }
    Map<String, Map<String, String>> counts = new TreeMap<>();
    counted.forEach((name, module) -> counts.put(name, module.counts()));
    counts.keySet().retainAll(hot.keySet());
    return new Survey(trial, hot, isSampled, counts, remarks);
  }

  /** By job and function, the share of the whole run. */
  static Map<String, Map<String, Double>> shares(Map<String, FunctionTime> times) {
    double total = times.values().stream().mapToDouble(FunctionTime::seconds).sum();
    Map<String, Map<String, Double>> shares = new TreeMap<>();
    for (FunctionTime time : times.values()) {
      if (!time.job().equals(Attribution.ELSEWHERE)) {
        shares
            .computeIfAbsent(time.job(), job -> new TreeMap<>())
            .put(time.symbol(), time.seconds() / total);
      }
    }
    return shares;
  }

  private static Map<String, Double> weights(
      TunedJob job, @Nullable BranchCounts counts, boolean guesses) {
    Map<String, Double> weights = new TreeMap<>();
    Map<String, Long> executed = counts == null ? Map.of() : counts.instructions();
    job.absorbed(Plan.STOCK)
        .forEach(
            (function, inlined) ->
                weights.put(
                    function,
                    guesses
                        ? job.loops(function).work()
                        : Stream.concat(Stream.of(function), inlined.stream())
                            .mapToDouble(name -> (double) executed.getOrDefault(name, 0L))
                            .sum()));
    weights.values().removeIf(weight -> weight == 0);
    return weights;
  }

  private static Map<String, Map<String, Double>> normalised(
      Map<String, Map<String, Double>> weights) {
    double total = weights.values().stream().mapToDouble(Survey::sum).sum();
    weights.values().forEach(functions -> functions.replaceAll((name, weight) -> weight / total));
    return weights;
  }

  private static List<String> hottest(Map<String, Map<String, Double>> heat) {
    return heat.entrySet().stream()
        .filter(job -> sum(job.getValue()) >= WARM)
        .sorted(Comparator.comparingDouble(job -> -sum(job.getValue())))
        .limit(MOST_JOBS)
        .map(Map.Entry::getKey)
        .toList();
  }

  static double sum(Map<String, Double> shares) {
    return shares.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  /** The hottest first. */
  List<String> hotJobs() {
    return hottest(heat);
  }
}
