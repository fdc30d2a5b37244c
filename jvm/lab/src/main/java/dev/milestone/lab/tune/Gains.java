package dev.milestone.lab.tune;

import static java.util.Objects.requireNonNull;

import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.lab.trials.FunctionTime;
import dev.milestone.lab.trials.Result;
import dev.milestone.lab.trials.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** What the winner does for each function, and the evidence that the search had for it. */
record Gains(Workshop workshop, Trial stock, Trial winner, List<Stage> stages) {
  private static final int MOST_FUNCTIONS = 200;

  /** A function with a smaller share of the time is listed only if its recipe or size changed. */
  private static final double NOTABLE = 0.005;

  /** Those that gained the most time first, and then the most bytes. */
  List<Result.FunctionGain> list() {
    Set<String> jobs = new TreeSet<>(winner.plan().modules().keySet());
    stages.forEach(
        stage -> stage.climbers().keySet().forEach(part -> jobs.addAll(part.functions().keySet())));
    double total = stock.functions().values().stream().mapToDouble(FunctionTime::seconds).sum();
    return workshop.forEach(jobs, this::of).values().stream()
        .flatMap(List::stream)
        .filter(
            gain ->
                Math.max(gain.stockSeconds(), gain.seconds()) > NOTABLE * total
                    || ((!gain.recipe().isStock() || workshop.usesGcc())
                        && gain.stockBytes() != gain.bytes()))
        .sorted(
            Comparator.comparingDouble(
                    (Result.FunctionGain gain) -> gain.seconds() - gain.stockSeconds())
                .thenComparingDouble(gain -> gain.bytes() - gain.stockBytes()))
        .limit(MOST_FUNCTIONS)
        .toList();
  }

  private List<Result.FunctionGain> of(String name, TunedJob job) {
    Compiled tuned = job.compile(winner.plan().of(name));
    Set<String> functions = new TreeSet<>(job.stock().measurement().functions().keySet());
    functions.addAll(tuned.measurement().functions().keySet());
    return functions.stream()
        .map(
            function ->
                new Result.FunctionGain(
                    name,
                    function,
                    tuned.plan().recipeOf(function),
                    seconds(stock, name, function),
                    seconds(winner, name, function),
                    bytes(job.stock(), function),
                    bytes(tuned, function),
                    why(name, function, tuned)))
        .toList();
  }

  private static double seconds(Trial trial, String job, String function) {
    FunctionTime time = trial.functions().get(Attribution.key(job, function));
    return trial.functions().isEmpty() ? Double.NaN : time == null ? 0 : time.seconds();
  }

  private static double bytes(Compiled compiled, String function) {
    FunctionMeasurement measured = compiled.measurement().functions().get(function);
    return measured == null ? 0 : measured.bytes();
  }

  private List<String> why(String job, String function, Compiled tuned) {
    if (!tuned.measurement().functions().containsKey(function)) {
      return List.of("It is inlined or merged, so its time and bytes count elsewhere.");
    }
    List<String> applied = tuned.plan().module().plus(tuned.plan().recipeOf(function)).actions();
    List<String> why = new ArrayList<>();
    for (Stage stage : stages) {
      stage
          .climbers()
          .forEach(
              (part, climber) -> {
                for (Climber.Code step : Climber.pathTo(climber.leader())) {
                  Climber.Code before = requireNonNull(step.parent);
                  if (part.holds(new FunctionTime(job, function, 0, 0))
                      && applied.containsAll(requireNonNull(step.move).adds().actions())) {
                    why.add(
                        String.format(
                            Locale.ROOT,
                            "With %s, the search measured %s at %.2f of its time before.",
                            step.move,
                            part,
                            Math.exp(step.mean() - before.mean())));
                  }
                }
              });
    }
    return why;
  }
}
