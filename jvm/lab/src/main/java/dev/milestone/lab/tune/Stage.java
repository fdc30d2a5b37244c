package dev.milestone.lab.tune;

import static java.util.Objects.requireNonNull;

import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.trials.FunctionTime;
import dev.milestone.lab.trials.ProgramPlan;
import dev.milestone.lab.trials.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Climbs in several parts of the program at once. Each trial gives every part a recipe of its own,
 * and the sampler says how each fared, so one build does the work of many.
 */
final class Stage {
  /** A part with this share tries something in every trial. A lesser one costs fewer compiles. */
  private static final double ALWAYS = 0.1;

  /** The noise that remains with any number of samples: where code and data happen to lie. */
  private static final double LAYOUT_NOISE = 0.005;

  /** The leaders are tried together once they promise this much more than the last time. */
  private static final double WORTH_A_TRIAL = 0.01;

  /** How often a trial's proposals are replaced because they would change too little. */
  private static final int SCREENINGS = 12;

  private final Trials trials;
  private final Shapes shapes;
  private final ProgramPlan base;
  private final Random random;
  private final Map<Part, Climber> climbers = new LinkedHashMap<>();
  private final Map<Part, Shapes.Shape> starts = new HashMap<>();
  private final List<Part> parts;
  private double promised;

  /** Sets out from a trial, whose times are those of each part's empty recipe. */
  Stage(
      Trials trials,
      Shapes shapes,
      Trial start,
      List<Part> parts,
      Function<Part, Moves> moves,
      Random random)
      throws IOException {
    this.trials = trials;
    this.shapes = shapes;
    this.parts = parts;
    this.random = random;
    base = start.plan();
    Experience experience = new Experience();
    for (Part part : parts) {
      Shapes.Shape shape = shapes.of(part, base);
      Climber.Time time = timeOf(part, start);
      if (time != null) {
        starts.put(part, shape);
        climbers.put(part, new Climber(moves.apply(part), experience, random, shape.code(), time));
      }
    }
  }

  Map<Part, Climber> climbers() {
    return climbers;
  }

  ProgramPlan base() {
    return base;
  }

  /**
   * Climbs until this share of the run is spent, and ends by trying the leaders together.
   *
   * @param spared how many of the run's trials to leave
   */
  Trial climb(double until, int spared) throws IOException {
    while (trials.spent() < until
        && trials.left() > spared + (promise() == promised ? 0 : 1)
        && explore()) {
      if (promise() > promised + WORTH_A_TRIAL) {
        tryLeaders();
      }
    }
    return tryLeaders();
  }

  /** Another plan than the stage's base, with each part's best recipe added. */
  ProgramPlan leadersOn(ProgramPlan other) {
    ProgramPlan plan = other;
    for (Part part : climbers.keySet()) {
      plan = apply(plan, part, climber(part).leader().recipe);
    }
    return plan;
  }

  private double promise() {
    return climbers.entrySet().stream()
        .mapToDouble(
            each ->
                each.getKey().share()
                    * (each.getValue().start().mean() - each.getValue().leader().mean()))
        .sum();
  }

  private Trial tryLeaders() throws IOException {
    promised = promise();
    Map<Part, Climber.Proposal> leaders = new LinkedHashMap<>();
    climbers.forEach((part, climber) -> leaders.put(part, climber.rest()));
    return trials.left() > 0 ? attempt(leaders, "the best of each part together") : trials.best();
  }

  /** False once no part has anything left to try. */
  private boolean explore() throws IOException {
    Map<Part, Climber.Proposal> proposals = new LinkedHashMap<>();
    Map<String, Boolean> turns = new HashMap<>();
    List<Part> open = new ArrayList<>();
    for (Part part : climbers.keySet()) {
      proposals.put(part, climber(part).rest());
      String job = part.functions().keySet().iterator().next();
      if (turns.computeIfAbsent(
          job, none -> turns.isEmpty() || random.nextDouble() < part.share() / ALWAYS)) {
        open.add(part);
      }
    }
    List<Part> exploring = screen(proposals, open);
    if (exploring.isEmpty()) {
      exploring = screen(proposals, new ArrayList<>(climbers.keySet()));
    }
    if (exploring.isEmpty()) {
      return climbers.values().stream().anyMatch(climber -> climber.next().isPresent());
    }
    attempt(
        proposals,
        exploring.stream()
                .limit(3)
                .map(part -> part + ": " + requireNonNull(proposals.get(part)).recipe())
                .collect(Collectors.joining("; "))
            + (exploring.size() > 3 ? "; and " + (exploring.size() - 3) + " more" : ""));
    return true;
  }

  /**
   * Draws proposals for the open parts, and draws again for those whose code is nothing new, until
   * most of the time is in parts that will teach something. Compiling costs less than a trial.
   */
  private List<Part> screen(Map<Part, Climber.Proposal> proposals, List<Part> open)
      throws IOException {
    double wanted = open.stream().mapToDouble(Part::share).sum() / 2;
    List<Part> exploring = new ArrayList<>();
    for (int round = 0;
        round < SCREENINGS
            && !open.isEmpty()
            && exploring.stream().mapToDouble(Part::share).sum() < wanted
            && !trials.isOver();
        round++) {
      open.removeIf(
          part -> climber(part).next().map(proposal -> proposals.put(part, proposal)).isEmpty());
      ProgramPlan plan = plan(proposals);
      shapes.prepare(open, plan);
      for (Part part : List.copyOf(open)) {
        Climber.Proposal proposal = requireNonNull(proposals.get(part));
        String code = shapes.of(part, plan).code();
        if (climber(part).isNews(proposal, code)) {
          exploring.add(part);
          open.remove(part);
        } else {
          climber(part).dismiss(proposal);
          // If it gives the leader's code, it stands for the leader, and this compile will serve.
          proposals.put(part, climber(part).restAs(proposal.recipe(), code));
        }
      }
    }
    return exploring;
  }

  private Trial attempt(Map<Part, Climber.Proposal> proposals, String note) throws IOException {
    ProgramPlan plan = plan(proposals);
    // One part's loss must not cut short the runs that the others need.
    boolean isAlone = parts.size() == 1 || parts.get(0).share() > 1 - 2 * ALWAYS;
    Trial trial = trials.attempt(plan, note, isAlone ? Gauge.WINNER_ONLY : Gauge.EVERY_PART);
    for (Map.Entry<Part, Climber.Proposal> each : proposals.entrySet()) {
      Part part = each.getKey();
      Shapes.Shape shape = shapes.of(part, plan);
      // A part that no longer has the same calls may have handed its work to other code.
      boolean isComparable =
          takesTheRest(part) || shape.calls().equals(requireNonNull(starts.get(part)).calls());
      climber(part).tell(each.getValue(), shape.code(), isComparable ? timeOf(part, trial) : null);
    }
    return trial;
  }

  private ProgramPlan plan(Map<Part, Climber.Proposal> proposals) {
    ProgramPlan plan = base;
    for (Map.Entry<Part, Climber.Proposal> each : proposals.entrySet()) {
      plan = apply(plan, each.getKey(), each.getValue().recipe());
    }
    return plan;
  }

  ProgramPlan apply(ProgramPlan plan, Part part, Recipe recipe) {
    return part.apply(plan, recipe, job -> shapes.absorbed(job, base.of(job)));
  }

  private Climber climber(Part part) {
    return requireNonNull(climbers.get(part));
  }

  /** Whether the part is charged whatever no other part takes, such as a call of memset. */
  private boolean takesTheRest(Part part) {
    return parts.size() == 1 || part.isDominant();
  }

  private Climber.@Nullable Time timeOf(Part part, Trial trial) {
    if (trial.rejection() != null) {
      return null;
    }
    double variance =
        Math.pow(Math.log(Trials.doubt(trial.time())), 2) + LAYOUT_NOISE * LAYOUT_NOISE;
    if (parts.size() == 1) {
      return new Climber.Time(trial.binary(), trial.figures().seconds(), variance);
    }
    double total = 0;
    double seconds = 0;
    long samples = 0;
    for (FunctionTime time : trial.functions().values()) {
      total += time.seconds();
      if (part.holds(time)
          || (takesTheRest(part) && parts.stream().noneMatch(other -> other.holds(time)))) {
        seconds += time.seconds();
        samples += time.samples();
      }
    }
    return samples == 0
        ? null
        : new Climber.Time(
            trial.binary(), seconds, variance + (1 - seconds / total) / (double) samples);
  }
}
