package dev.milestone.training.forecast;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import dev.milestone.inference.forecast.Episode;
import dev.milestone.training.Descent;
import dev.milestone.training.TorchAlgebra;
import dev.milestone.training.forecast.Agent.Move;
import dev.milestone.training.forecast.Environment.State;
import dev.milestone.training.forecast.PolicyNetwork.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Proximal policy optimisation. The network's first output is the actor's preference for a choice.
 * Its second, added to what the forecasts promise, is the critic's value of that choice.
 */
final class PpoLearner {
  private static final int EPISODES = 128;
  private static final int PASSES = 2;
  private static final int BATCHES = 2;
  private static final float CLIP = 0.2f;
  private static final float DISCOUNT = 0.5f;
  private static final float ENTROPY_WEIGHT = 0.005f;
  private static final float CRITIC_WEIGHT = 0.1f;

  /** Turns preferences into odds: a lead of one over this is a factor of e. */
  private static final float SHARPNESS = 30;

  private static final float NEVER = -1000;

  private record Outcome(Move move, float earned) {}

  private final int rounds;
  private final Agent agent;

  PpoLearner(NDManager manager, Environment environment, int rounds, long seed) {
    this.rounds = rounds;
    int steps = rounds * PASSES * BATCHES;
    agent = new Agent(manager, environment, seed, steps, Descent.Pace.linear(0.005, 0.1f));
  }

  /** Returns the exported policy. */
  byte[] learn() {
    for (int round = 0; round < rounds; round++) {
      List<Outcome> outcomes = new ArrayList<>();
      for (List<Move> episode : agent.play(EPISODES, this::move)) {
        float earned = 0;
        for (int pick = episode.size() - 1; pick >= 0; pick--) {
          Move move = episode.get(pick);
          earned = move.state().earning(move.choice()) + DISCOUNT * earned;
          outcomes.add(new Outcome(move, earned));
        }
      }
      for (int pass = 0; pass < PASSES; pass++) {
        Collections.shuffle(outcomes, agent.random);
        for (int part = 0, size = outcomes.size() / BATCHES; part < BATCHES; part++) {
          List<Outcome> batch = outcomes.subList(part * size, (part + 1) * size);
          agent.descent.accumulate(torch -> loss(torch, batch));
          agent.descent.step();
        }
      }
    }
    return agent.network.export(agent.descent.averaged().toFloats(), true);
  }

  private record Judgement(NDArray logOdds, NDArray worth, NDArray precisions) {}

  private Judgement judge(TorchAlgebra torch, List<State> states) {
    float[] barred = new float[states.size() * agent.choices];
    for (int at = 0; at < barred.length; at++) {
      barred[at] = states.get(at / agent.choices).episode().allows(at % agent.choices) ? 0 : NEVER;
    }
    Inputs<NDArray, NDArray> inputs = agent.inputs(torch, states);
    Values<NDArray> values = agent.network.values(torch, inputs);
    NDArray rows = inputs.matrix("choices", Episode.CHOICE_WIDTH);
    return new Judgement(
        torch
            .scaled(values.now(), SHARPNESS)
            .add(torch.matrix(barred, agent.choices))
            .logSoftmax(1),
        PolicyNetwork.column(torch, rows, 0, agent.choices).add(values.later()),
        agent.precisions(torch, inputs));
  }

  private List<Move> move(List<State> states) {
    float[] rows =
        agent.descent.compute(
            agent.descent.online(),
            torch -> {
              Judgement judged = judge(torch, states);
              NDArray odds = judged.logOdds.exp();
              return odds.concat(odds.mul(judged.worth).sum(new int[] {1}, true), 1);
            });
    List<Move> moves = new ArrayList<>();
    for (int row = 0; row < states.size(); row++) {
      int first = row * (agent.choices + 1);
      int choice = 0;
      // Rounding can only leave the draw on the last choice, stock, which is always allowed.
      for (float left = agent.random.nextFloat(); choice < agent.choices - 1; choice++) {
        left -= rows[first + choice];
        if (left < 0) {
          break;
        }
      }
      moves.add(
          new Move(states.get(row), choice, rows[first + choice], rows[first + agent.choices]));
    }
    return moves;
  }

  private NDArray loss(TorchAlgebra torch, List<Outcome> batch) {
    float[] picked = new float[batch.size() * agent.choices];
    float[] earlierLogOdds = new float[batch.size()];
    float[] advantages = new float[batch.size()];
    float[] earned = new float[batch.size()];
    for (int row = 0; row < batch.size(); row++) {
      Move move = batch.get(row).move;
      picked[row * agent.choices + move.choice()] = 1;
      earlierLogOdds[row] = (float) Math.log(Math.max(move.odds(), 1e-6));
      earned[row] = batch.get(row).earned;
      advantages[row] = earned[row] - move.baseline();
    }
    Judgement judged = judge(torch, batch.stream().map(outcome -> outcome.move.state()).toList());
    NDArray picks = torch.matrix(picked, agent.choices);
    NDArray logOdds = judged.logOdds.mul(picks).sum(new int[] {1}, true);
    NDArray change = logOdds.sub(torch.matrix(earlierLogOdds, 1)).exp();
    NDArray advantage = torch.matrix(advantages, 1);
    NDArray gain = change.mul(advantage).minimum(change.clip(1 - CLIP, 1 + CLIP).mul(advantage));
    NDArray certainty = judged.logOdds.exp().mul(judged.logOdds).sum();
    NDArray miss = judged.worth.sub(torch.matrix(earned, 1)).square().mul(judged.precisions);
    return torch
        .scaled(certainty, ENTROPY_WEIGHT)
        .add(torch.scaled(miss.mul(picks).sum(), CRITIC_WEIGHT))
        .sub(gain.sum());
  }
}
