package dev.milestone.training.forecast;

import dev.milestone.core.forecast.Aim;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.inference.forecast.Arena;
import dev.milestone.inference.forecast.Encoding;
import dev.milestone.inference.forecast.Episode;
import dev.milestone.inference.forecast.Reward;
import dev.milestone.lab.learn.Specimen;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Deals episodes: a training function, a random aim, and the reward of every choice. */
final class Environment {
  /**
   * An episode under way.
   *
   * @param rewards what each choice turns out to be worth
   * @param imagined the choices whose reward comes from the predictor
   * @param terminal whether all is paid at the last step, as in the paper
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  record State(Episode episode, float[] rewards, BitSet imagined, boolean terminal) {
    State after(int choice) {
      return new State(episode.after(choice), rewards, imagined, terminal);
    }

    boolean isOver() {
      return episode.hasStopped() || episode.picks().length == Episode.MOST_PICKS;
    }

    float earning(int choice) {
      float best = Float.NEGATIVE_INFINITY;
      for (int pick : episode.picks()) {
        best = Math.max(best, rewards[pick]);
      }
      if (terminal) {
        return after(choice).isOver() ? Math.max(best, rewards[choice]) : 0;
      }
      return (float) episode.earning(choice, rewards[choice], best);
    }
  }

  /** How far on the bad side, in standard deviations, an unmeasured outcome is drawn. */
  private static final double PESSIMISM = 0.1;

  /** How much more often a timed function that people wrote is dealt. */
  private static final int WRITTEN_DEALS = 2;

  private static final double UNTIMED_SHARE = 0.1;
  private static final double BUDGET_SHARE = 0.15;
  private static final double PAPER_BETA = 5;

  private final Arena arena;
  private final List<Trial> timed = new ArrayList<>();
  private final List<Trial> untimed = new ArrayList<>();

  Environment(Arena arena, List<Trial> trials) {
    this.arena = arena;
    for (Trial trial : trials) {
      boolean written = trial.specimen.kind() != Specimen.Kind.GENERATED;
      for (int deal = 0; deal < (written ? WRITTEN_DEALS : 1); deal++) {
        (trial.isTimed() ? timed : untimed).add(trial);
      }
    }
  }

  Arena arena() {
    return arena;
  }

  State deal(Random random) {
    boolean cold = timed.isEmpty() || (!untimed.isEmpty() && random.nextDouble() < UNTIMED_SHARE);
    List<Trial> trials = cold ? untimed : timed;
    Trial trial = trials.get(random.nextInt(trials.size()));
    if (arena.encoding() == Encoding.PAPER) {
      return paperDeal(trial, random);
    }
    Aim aim = cold ? Aim.of(Objective.SIZE) : aim(random);
    Reward reward = new Reward(aim);
    float[] rewards = new float[arena.choices()];
    for (int recipe = 0; recipe < trial.stock(); recipe++) {
      Figures known = trial.outcome(recipe);
      Figures drawn = trial.informed.bounds(recipe, PESSIMISM + random.nextGaussian());
      double time = either(known.seconds(), drawn.seconds());
      double energy = either(known.joules(), time * drawn.joules() / drawn.seconds());
      double size = either(known.bytes(), drawn.bytes());
      rewards[recipe] = (float) reward.of(new Figures(time, size, energy));
    }
    Episode start = arena.start(trial.outlook, aim, new BitSet());
    return new State(start, rewards, trial.unmeasured(aim), false);
  }

  private static double either(double measured, double drawn) {
    return Double.isFinite(measured) ? measured : drawn;
  }

  private static Aim aim(Random random) {
    double mu = random.nextDouble();
    Objective objective =
        switch (random.nextInt(8)) {
          case 0, 1, 2 -> Objective.SPEED;
          case 3 -> Objective.ENERGY;
          case 4 -> Objective.SIZE;
          default -> Objective.blend(mu);
        };
    return new Aim(
        objective,
        new Figures(limit(random, 0.5, 1.2), limit(random, 0.6, 3), limit(random, 0.5, 1.1)));
  }

  private static double limit(Random random, double least, double most) {
    return random.nextDouble() < BUDGET_SHARE
        ? least * Math.pow(most / least, random.nextDouble())
        : Double.POSITIVE_INFINITY;
  }

  /** The predictor pays -U - beta * |target - energy|, for a target that it thinks within reach. */
  private State paperDeal(Trial trial, Random random) {
    double mu = Encoding.PAPER_MUS.get(random.nextInt(Encoding.PAPER_MUS.size()));
    double least =
        IntStream.range(0, arena.choices())
            .mapToDouble(choice -> trial.outlook.forecast(choice, Quantity.ENERGY).ratio())
            .reduce(1, Math::min);
    double target = least + random.nextDouble() * (1 - least);
    Objective objective = Objective.blend(mu);
    float[] rewards = new float[arena.choices()];
    for (int choice = 0; choice < rewards.length; choice++) {
      Figures ratios = trial.outlook.bounds(choice, 0);
      double miss = Math.abs(target - ratios.joules());
      rewards[choice] = (float) (-objective.cost(ratios, Figures.STOCK) - PAPER_BETA * miss);
    }
    Figures limits = new Figures(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, target);
    Episode start = arena.start(trial.outlook, new Aim(objective, limits), new BitSet());
    return new State(start, rewards, new BitSet(), true);
  }
}
