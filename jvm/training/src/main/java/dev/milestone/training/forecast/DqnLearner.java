package dev.milestone.training.forecast;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import dev.milestone.inference.forecast.Episode;
import dev.milestone.training.Descent;
import dev.milestone.training.TorchAlgebra;
import dev.milestone.training.Weights;
import dev.milestone.training.forecast.Agent.Move;
import dev.milestone.training.forecast.Environment.State;
import dev.milestone.training.forecast.PolicyNetwork.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Deep Q-learning with a replay memory, and the running average of the weights as the target
 * network.
 */
final class DqnLearner {
  /**
   * How to learn.
   *
   * @param rounds each plays some episodes, and then takes some steps
   * @param exploration the odds of a random pick, which fall to a tenth of this
   * @param everyChoice whether a state teaches what all its choices earn, not only the one picked
   */
  record Settings(
      int rounds,
      int episodes,
      int steps,
      int batch,
      Descent.Pace pace,
      float discount,
      double exploration,
      boolean everyChoice) {
    static final Settings PAPER =
        new Settings(375, 8, 8, 32, Descent.Pace.exponential(0.008), 0.95f, 0.08, false);

    static Settings of(int rounds) {
      return new Settings(rounds, 64, 3, 96, Descent.Pace.linear(0.005, 0.5f), 0.5f, 0.3, true);
    }
  }

  /** What a reward counts for if it comes from the predictor, against one that was measured. */
  private static final float IMAGINED_WEIGHT = 0.3f;

  private final Settings settings;
  private final Agent agent;
  private final List<Move> memory = new ArrayList<>();

  DqnLearner(NDManager manager, Environment environment, Settings settings, long seed) {
    this.settings = settings;
    agent = new Agent(manager, environment, seed, settings.rounds * settings.steps, settings.pace);
  }

  /** Returns the exported policy. */
  byte[] learn() {
    for (int round = 0; round < settings.rounds; round++) {
      double exploration = settings.exploration * Math.pow(0.1, (double) round / settings.rounds);
      agent.play(settings.episodes, states -> move(states, exploration)).forEach(memory::addAll);
      for (int step = 0; step < settings.steps; step++) {
        List<Move> batch =
            agent.random.ints(settings.batch, 0, memory.size()).mapToObj(memory::get).toList();
        float[] futures = futures(batch);
        agent.descent.accumulate(torch -> loss(torch, batch, futures));
        agent.descent.step();
      }
    }
    return agent.network.export(agent.descent.averaged().toFloats(), false);
  }

  private float[] values(Weights weights, List<State> states) {
    return agent.descent.compute(
        weights, torch -> agent.network.total(torch, agent.inputs(torch, states)));
  }

  private List<Move> move(List<State> states, double exploration) {
    float[] values = values(agent.descent.online(), states);
    List<Move> moves = new ArrayList<>();
    for (int row = 0; row < states.size(); row++) {
      Episode episode = states.get(row).episode();
      int choice = episode.best(values, row);
      if (agent.random.nextDouble() < exploration) {
        int[] allowed = IntStream.range(0, agent.choices).filter(episode::allows).toArray();
        choice = allowed[agent.random.nextInt(allowed.length)];
      }
      moves.add(new Move(states.get(row), choice, 1, 0));
    }
    return moves;
  }

  /** The discounted worth of the state after each move. */
  private float[] futures(List<Move> batch) {
    float[] futures = new float[batch.size()];
    int[] open =
        IntStream.range(0, batch.size()).filter(at -> !batch.get(at).next().isOver()).toArray();
    if (open.length > 0) {
      List<State> next = IntStream.of(open).mapToObj(at -> batch.get(at).next()).toList();
      float[] values = values(agent.descent.averaged(), next);
      for (int row = 0; row < open.length; row++) {
        int best = next.get(row).episode().best(values, row);
        futures[open[row]] = settings.discount * values[row * agent.choices + best];
      }
    }
    return futures;
  }

  private NDArray loss(TorchAlgebra torch, List<Move> batch, float[] futures) {
    int choices = agent.choices;
    float[] earnings = new float[batch.size() * choices];
    float[] taught = new float[earnings.length];
    float[] picked = new float[earnings.length];
    for (int row = 0; row < batch.size(); row++) {
      Move move = batch.get(row);
      picked[row * choices + move.choice()] = 1;
      for (int choice = 0; choice < choices; choice++) {
        if (settings.everyChoice
            ? move.state().episode().allows(choice)
            : choice == move.choice()) {
          earnings[row * choices + choice] = move.state().earning(choice);
          taught[row * choices + choice] =
              move.state().imagined().get(choice) ? IMAGINED_WEIGHT : 1;
        }
      }
    }
    Inputs<NDArray, NDArray> inputs = agent.inputs(torch, batch.stream().map(Move::state).toList());
    Values<NDArray> values = agent.network.values(torch, inputs);
    NDArray now = values.now().sub(torch.matrix(earnings, choices)).square();
    NDArray later = values.later().sub(torch.matrix(futures, 1)).square();
    NDArray errors =
        now.mul(torch.matrix(taught, choices)).add(later.mul(torch.matrix(picked, choices)));
    return (settings.everyChoice ? errors.mul(agent.precisions(torch, inputs)) : errors).mean();
  }
}
