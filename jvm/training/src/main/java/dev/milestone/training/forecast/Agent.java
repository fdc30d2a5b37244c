package dev.milestone.training.forecast;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import dev.milestone.inference.forecast.Episode;
import dev.milestone.training.Descent;
import dev.milestone.training.TorchAlgebra;
import dev.milestone.training.forecast.Environment.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** What DQN and PPO have in common: a network under training, and episodes played with it. */
final class Agent {
  /**
   * One pick of an episode.
   *
   * @param odds the probability that it had
   * @param baseline what the state was thought to be worth
   */
  record Move(State state, int choice, float odds, float baseline) {
    State next() {
      return state.after(choice);
    }
  }

  final PolicyNetwork network;
  final Descent descent;
  final Random random;
  final int choices;
  private final Environment environment;
  private final TorchFeed feed = new TorchFeed();

  Agent(NDManager manager, Environment environment, long seed, int steps, Descent.Pace pace) {
    this.environment = environment;
    network = new PolicyNetwork(environment.arena());
    descent = new Descent(manager, network.layers(), Map.of(), seed, steps, pace);
    random = new Random(seed);
    choices = environment.arena().choices();
  }

  /** Plays episodes side by side, given a way to make a move in each of several states. */
  List<List<Move>> play(int count, Function<List<State>, List<Move>> mover) {
    List<State> states = Stream.generate(() -> environment.deal(random)).limit(count).toList();
    List<List<Move>> episodes = new ArrayList<>();
    states.forEach(state -> episodes.add(new ArrayList<>()));
    List<List<Move>> open = episodes;
    while (!states.isEmpty()) {
      List<Move> moves = mover.apply(states);
      List<List<Move>> stillOpen = new ArrayList<>();
      List<State> next = new ArrayList<>();
      for (int index = 0; index < moves.size(); index++) {
        open.get(index).add(moves.get(index));
        State state = moves.get(index).next();
        if (!state.isOver()) {
          stillOpen.add(open.get(index));
          next.add(state);
        }
      }
      open = stillOpen;
      states = next;
    }
    return episodes;
  }

  /** These states as inputs, until the next call. */
  Inputs<NDArray, NDArray> inputs(TorchAlgebra torch, List<State> states) {
    Episode.feed(
        states.stream().map(State::episode).toList(), environment.arena().encoding(), feed);
    return feed.inputs(torch);
  }

  /**
   * What a squared error counts for. Without it the loop nests, whose rewards are large, would
   * drown the real programs.
   */
  NDArray precisions(TorchAlgebra torch, Inputs<NDArray, NDArray> inputs) {
    NDArray rows = inputs.matrix("choices", Episode.CHOICE_WIDTH);
    return PolicyNetwork.column(torch, rows, 1, choices).add(0.05f).pow(-1);
  }
}
