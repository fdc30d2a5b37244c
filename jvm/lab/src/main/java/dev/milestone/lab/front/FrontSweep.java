package dev.milestone.lab.front;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.forecast.Choice;
import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.options.Options;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.lab.build.Built;
import dev.milestone.lab.build.UserBuild;
import dev.milestone.lab.compile.Sweep;
import dev.milestone.lab.pareto.Front;
import dev.milestone.lab.tune.Compiled;
import dev.milestone.lab.tune.TunedJob;
import dev.milestone.lab.tune.Workshop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/** Asks the policy for a plan under each of many goals, links them all, and keeps their front. */
public final class FrontSweep {
  private static final List<String> GOALS =
      List.of(
          "objective=speed",
          "objective=energy",
          "mu=0.1",
          "mu=0.3",
          "mu=0.5",
          "mu=0.7",
          "mu=0.9",
          "objective=speed;max-size=1",
          "objective=speed;max-size=0.9",
          "objective=size;max-time=1",
          "mu=0.99;max-time=0.8",
          "mu=0.99;max-energy=0.8");

  /** Predictions that differ by less are one point. */
  private static final Figures TOLERANCE = new Figures(0.005, 0, 0.005);

  private static final Forecast AS_STOCK = new Forecast(1, 0);

  /** What one goal gives one job. */
  private record Pick(Choice choice, Compiled object) {}

  /** A program that linked. Its objects are those that are not stock's. */
  private record Candidate(
      List<String> goals,
      Map<String, Compiled> objects,
      long bytes,
      Forecast time,
      Forecast energy) {
    Figures figures() {
      return new Figures(time.ratio(), (double) bytes, energy.ratio());
    }
  }

  private final UserBuild build;
  private final Workshop workshop;
  private final Consumer<String> progress;
  private final List<String> remarks = new ArrayList<>();

  private FrontSweep(UserBuild build, Workshop workshop, Consumer<String> progress) {
    this.build = build;
    this.workshop = workshop;
    this.progress = progress;
  }

  /** Every file that a sweep may write into this folder. */
  public static List<Path> filesIn(Path out) {
    List<Path> files = new ArrayList<>();
    for (int point = 1; point <= GOALS.size() + 1; point++) {
      files.add(out.resolve("plan-" + point + ".json"));
    }
    return files;
  }

  /**
   * Writes the front's plans into a folder, in place of an earlier front's, and leaves stock built.
   */
  public static PredictedFront run(
      UserBuild build, Adviser adviser, Path out, Consumer<String> progress) throws IOException {
    // A plan for speed is never mended by a search for size when its code changes.
    try (Workshop workshop = new Workshop(build, Objective.SPEED)) {
      FrontSweep sweep = new FrontSweep(build, workshop, progress);
      List<Candidate> candidates = sweep.link(sweep.predict(adviser));
      build.keep();
      List<PredictedFront.Point> points =
          sweep.write(Front.of(candidates, Candidate::figures, TOLERANCE, candidates.size()), out);
      sweep.remarks.addAll(build.remarks());
      return new PredictedFront(
          PredictedFront.VERSION,
          build.stock().bytes(),
          adviser.isEnergyModelled(),
          points,
          sweep.remarks);
    }
  }

  /** By job, a pick for each goal. Jobs that the models cannot judge are left out. */
  private Map<String, List<Pick>> predict(Adviser adviser) {
    AtomicInteger begun = new AtomicInteger();
    int all = build.jobs().size();
    Map<String, List<Pick>> picks =
        workshop.forEach(
            workshop.names(),
            (name, job) -> {
              progress.accept("predicting: file " + begun.incrementAndGet() + " of " + all);
              return job.inClang().sweep(adviser).map(sweep -> picks(job, sweep)).orElse(List.of());
            });
    picks.values().removeIf(List::isEmpty);
    if (picks.isEmpty()) {
      throw new MilestoneException(
          "the models can judge no file of this build: it is for a target that they were not"
              + " trained for, or must be compiled as stock; `milestone tune` measures instead");
    }
    if (picks.size() < all) {
      remarks.add(
          "The models cannot judge %d of the %d files, which are stock in every plan."
              .formatted(all - picks.size(), all));
    }
    return picks;
  }

  private static List<Pick> picks(TunedJob job, Sweep sweep) {
    return GOALS.stream()
        .map(options -> sweep.choose(Options.parse(options).goal(0)))
        .map(
            choice ->
                new Pick(
                    choice, job.inClang().adopt(choice.plan(), sweep.productOf(choice.plan()))))
        .toList();
  }

  /** Stock comes first, so that it stands for whatever does not differ from it. */
  private List<Candidate> link(Map<String, List<Pick>> picks) throws IOException {
    Map<List<String>, Candidate> candidates = new LinkedHashMap<>();
    if (build.stockLinks()) {
      List<String> goals = new ArrayList<>(List.of("stock"));
      candidates.put(
          List.of(), new Candidate(goals, Map.of(), build.stock().bytes(), AS_STOCK, AS_STOCK));
    }
    for (int goal = 0; goal < GOALS.size(); goal++) {
      List<Pick> column = new ArrayList<>();
      Map<String, Compiled> objects = new TreeMap<>();
      for (Map.Entry<String, List<Pick>> job : picks.entrySet()) {
        Pick pick = job.getValue().get(goal);
        column.add(pick);
        if (!pick.object().isStock()) {
          objects.put(job.getKey(), pick.object());
        }
      }
      List<String> key =
          objects.entrySet().stream()
              .map(each -> each.getKey() + each.getValue().digest())
              .toList();
      Candidate known = candidates.get(key);
      if (known != null) {
        known.goals().add(GOALS.get(goal));
        continue;
      }
      progress.accept("linking the plan for " + GOALS.get(goal));
      Built built = workshop.build(objects);
      if (built instanceof Built.Ready ready) {
        candidates.put(
            key,
            new Candidate(
                new ArrayList<>(List.of(GOALS.get(goal))),
                objects,
                ready.binary().bytes(),
                overall(column, Choice::time),
                overall(column, Choice::energy)));
        build.release(ready.binary());
      } else {
        remarks.add(
            "The plan for "
                + GOALS.get(goal)
                + (built instanceof Built.Failed failed
                    ? " is left out, since " + failed.output()
                    : " overflows a memory region."));
      }
    }
    if (candidates.isEmpty()) {
      throw new MilestoneException(
          "neither stock nor a predicted plan fits the memory regions; `milestone tune --objective"
              + " size` searches for smaller code");
    }
    return List.copyOf(candidates.values());
  }

  /** Jobs weigh by their expected work. One model judges them all, so their errors add up. */
  private static Forecast overall(Collection<Pick> picks, Function<Choice, Forecast> quantity) {
    double heat = 0;
    double amount = 0;
    double deviation = 0;
    for (Pick pick : picks) {
      Forecast forecast = pick.object().isStock() ? AS_STOCK : quantity.apply(pick.choice());
      heat += pick.choice().heat();
      amount += pick.choice().heat() * forecast.ratio();
      deviation += pick.choice().heat() * forecast.ratio() * forecast.error();
    }
    return heat == 0 ? AS_STOCK : new Forecast(amount / heat, deviation / amount);
  }

  private List<PredictedFront.Point> write(List<Candidate> front, Path out) throws IOException {
    Files.createDirectories(out);
    List<PredictedFront.Point> points = new ArrayList<>();
    for (Path file : filesIn(out)) {
      if (points.size() == front.size()) {
        Files.deleteIfExists(file);
      } else {
        Candidate each = front.get(points.size());
        workshop.write(each.objects(), file);
        points.add(
            new PredictedFront.Point(
                file.toString(), each.goals(), each.bytes(), each.time(), each.energy()));
      }
    }
    return points;
  }
}
