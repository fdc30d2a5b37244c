package dev.milestone.lab.tune;

import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.jspecify.annotations.Nullable;

/**
 * Climbs towards the fastest recipe for one part of a program, from noisy times of that part.
 *
 * <p>Recipes that give the same code pool their times. One that looks best is tried again, in the
 * company of other candidates, before anything is built on it.
 */
final class Climber {
  /** A recipe leads by its mean plus this many standard errors. */
  private static final double CAUTION = 1.5;

  /** A lead of so many standard errors needs no second look. */
  private static final double CLEAR = 4;

  private static final int LOOKS = 3;

  /** From this many times on, the noise is estimated from them. */
  private static final int ENOUGH_TIMES = 6;

  private static final double LEAST_NOISE = 0.3;

  /** How often a move sets out from a runner-up that came by another opening. */
  private static final double DETOURS = 0.25;

  /** The logarithm of how much slower such a runner-up may be. */
  private static final double DETOUR_LOSS = 0.3;

  /** One piece of machine code, the first recipe that gave it, and the logarithm of its time. */
  final class Code {
    final Recipe recipe;
    final @Nullable Code parent;
    final @Nullable Move move;
    private final Set<String> binaries = new HashSet<>();
    private double weight;
    private double sum;
    private int looks;

    private Code(Recipe recipe, @Nullable Code parent, @Nullable Move move) {
      this.recipe = recipe;
      this.parent = parent;
      this.move = move;
    }

    double mean() {
      return sum / weight;
    }

    private double error() {
      return noise / Math.sqrt(weight);
    }

    private double bound() {
      return mean() + (move != null && move.promise() >= Move.LIKELY ? -1 : CAUTION) * error();
    }

    /** The opening that it descends from, or the start. */
    private Code root() {
      return parent == null || move == null || move.isOpening() ? this : parent.root();
    }
  }

  /** A recipe to try, and how it was reached. */
  record Proposal(Recipe recipe, Code parent, @Nullable Move move) {}

  private final Moves moves;
  private final Experience experience;
  private final Random random;
  private final Code start = new Code(Recipe.STOCK, null, null);
  private final Map<String, Code> codes = new LinkedHashMap<>();
  private final Set<Recipe> tried = new HashSet<>(Set.of(Recipe.STOCK));
  private final Map<Move, Double> own = new HashMap<>();
  private final DescriptiveStatistics surprises = new DescriptiveStatistics();
  private Code leader = start;

  /** The real noise, as a share of what the times' variances allow for. */
  private double noise = 1;

  /** Starts from the empty recipe, whose code and time must be told first. */
  Climber(Moves moves, Experience experience, Random random, String shape, Time time) {
    this.moves = moves;
    this.experience = experience;
    this.random = random;
    codes.put(shape, start);
    observe(start, time);
  }

  /** A part's seconds in one binary, and the variance of their logarithm. */
  record Time(String binary, double seconds, double variance) {}

  Code leader() {
    return leader;
  }

  Code start() {
    return start;
  }

  /** Every code that was timed. */
  List<Code> codes() {
    return codes.values().stream().filter(code -> code.weight > 0).toList();
  }

  /** The leader again, for a trial in which this part tries nothing. */
  Proposal rest() {
    return new Proposal(leader.recipe, leader, null);
  }

  /** The same under another recipe, if that gave the leader's code. */
  Proposal restAs(Recipe recipe, String shape) {
    return codes.get(shape) == leader ? new Proposal(recipe, leader, null) : rest();
  }

  /** Empty once every move from the leader has been tried. */
  Optional<Proposal> next() {
    Code challenger = challenger();
    if (challenger != null) {
      return Optional.of(new Proposal(challenger.recipe, challenger, null));
    }
    Code parent = random.nextDouble() < DETOURS ? runnerUp() : leader;
    return bestMove(parent).or(() -> bestMove(leader)).or(() -> bestMove(runnerUp()));
  }

  private @Nullable Code challenger() {
    return codes().stream()
        .filter(code -> code != leader && code.bound() < leader.mean())
        .filter(code -> code.looks < LOOKS)
        .min(Comparator.comparingDouble(Code::bound))
        .orElse(null);
  }

  private Code runnerUp() {
    return codes().stream()
        .filter(code -> code.root() != leader.root() && code.mean() < leader.mean() + DETOUR_LOSS)
        .filter(code -> code.root().mean() < start.mean() - DETOUR_LOSS / 3)
        .min(Comparator.comparingDouble(Code::bound))
        .orElse(leader);
  }

  private Optional<Proposal> bestMove(Code parent) {
    Proposal best = null;
    double highest = 0;
    for (Move move : moves.from(parent.recipe)) {
      Recipe recipe = move.applyTo(parent.recipe);
      double promise =
          move.promise()
              * own.getOrDefault(move, 1.0)
              * experience.of(move)
              * (1 + 0.5 * random.nextDouble());
      if (promise > highest && !tried.contains(recipe)) {
        highest = promise;
        best = new Proposal(recipe, parent, move);
      }
    }
    return Optional.ofNullable(best);
  }

  /** Whether the proposal is worth a run: it is a second look, or gives code not seen before. */
  boolean isNews(Proposal proposal, String shape) {
    return proposal.move() == null ? proposal.parent() != leader : !codes.containsKey(shape);
  }

  /** Takes note of a proposal that was no news. */
  void dismiss(Proposal proposal) {
    tried.add(proposal.recipe());
    if (proposal.move() != null) {
      learn(proposal.move(), false, false);
    }
  }

  private void learn(Move move, boolean helped, boolean changedCode) {
    // What failed on one recipe is worth less on the next.
    double left = move.isEntangled() ? 0.5 : 0.15;
    own.merge(
        move, move.isOpening() ? 0 : helped ? 2 : left, (before, now) -> Math.min(2, before * now));
    experience.add(move, helped, changedCode);
  }

  /** Takes the outcome of a proposal. The time is absent if the trial was rejected. */
  void tell(Proposal proposal, String shape, @Nullable Time time) {
    tried.add(proposal.recipe());
    Move move = proposal.move();
    Code code =
        move == null
            ? proposal.parent()
            : codes.computeIfAbsent(
                shape, key -> new Code(proposal.recipe(), proposal.parent(), move));
    code.looks++;
    if (time != null) {
      observe(code, time);
    }
    if (move != null) {
      learn(move, time != null && code.bound() < proposal.parent().mean(), true);
    }
    for (Code other : codes()) {
      double lead = leader.mean() - other.mean();
      boolean isSure =
          other.looks >= LOOKS || lead > CLEAR * Math.hypot(other.error(), leader.error());
      leader = isSure && other.bound() < Math.min(leader.mean(), leader.bound()) ? other : leader;
    }
  }

  private void observe(Code code, Time time) {
    if (!code.binaries.add(time.binary())) {
      return;
    }
    // A function that runs in long stretches is sampled far better than by chance. Most moves do
    // little, so the usual surprise is about the noise, and never less.
    Code expected = code.weight > 0 ? code : code.parent;
    if (expected != null) {
      double deviation = Math.sqrt(time.variance() + 1 / expected.weight);
      surprises.addValue(Math.abs(Math.log(time.seconds()) - expected.mean()) / deviation);
    }
    if (surprises.getN() >= ENOUGH_TIMES) {
      // Two thirds of normal noise lie within one deviation.
      noise = Math.min(1, Math.max(LEAST_NOISE, surprises.getPercentile(68)));
    }
    code.weight += 1 / time.variance();
    code.sum += Math.log(time.seconds()) / time.variance();
  }

  /** The codes from the start to this one, without the start. */
  static List<Code> pathTo(Code code) {
    List<Code> path = new ArrayList<>();
    for (Code step = code; step.parent != null; step = step.parent) {
      path.add(0, step);
    }
    return path;
  }
}
