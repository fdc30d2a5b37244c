package dev.milestone.api;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Episodes of reinforcement learning on a {@link Program}, in the manner of Gym. A state is a plan,
 * and a step adds one action to it and compiles the module under the result.
 *
 * <pre>{@code
 * Environment environment = program.environment(20);
 * Candidate state = environment.reset();
 * while (!environment.isDone()) {
 *   Transition step = environment.step(agent.choose(state.features()));
 *   state = step.observation();
 * }
 * }</pre>
 *
 * <p>The same actions give the same states. An environment needs no closing, and is for one thread
 * at a time; give each thread a {@link #fork}.
 */
public final class Environment {
  private final Program program;
  private final @Nullable String function;
  private final int length;

  /** The first state, and the one after each step. */
  private final List<Candidate> states;

  Environment(Program program, @Nullable String function, int length, List<Candidate> states) {
    if (length < 1) {
      throw new MilestoneException("an episode cannot have " + length + " steps; give 1 or more");
    }
    this.program = program;
    this.function = function;
    this.length = length;
    this.states = new ArrayList<>(states);
  }

  /** The action space: those of {@link Program#actions} that suit this environment's scope. */
  public List<String> actions() {
    return function == null ? program.actions() : program.functionActions();
  }

  /** Starts an episode from stock, and returns that. It compiles nothing. */
  public Candidate reset() {
    return reset(program.stock());
  }

  /**
   * Starts an episode from a candidate, such as the end of another function's episode.
   *
   * @throws MilestoneException if it has an objection, or is another program's
   */
  public Candidate reset(Candidate start) {
    start.requireUsableIn(program);
    states.clear();
    states.add(start);
    return start;
  }

  /**
   * Adds an action as {@link Program#plus} does. A step is refused if nothing in scope may take the
   * action, if it breaks a limit, or if LLVM fails, crashes or hangs. It still counts, and the
   * episode goes on from the old state.
   *
   * @throws MilestoneException if there is no such action, or the episode is done
   */
  public Transition step(String action) {
    if (isDone()) {
      throw new MilestoneException("the episode has had its " + length + " steps; call reset()");
    }
    Candidate old = state();
    Candidate next = old;
    Optional<String> refusal = Optional.empty();
    Plan plan = plus(old.plan(), action);
    if (!plan.equals(old.plan())) {
      Candidate tried = program.observe(plan);
      refusal = tried.objection();
      next = refusal.isEmpty() ? tried : old;
    } else if (plus(Plan.STOCK, action).equals(Plan.STOCK)) {
      refusal =
          Optional.of((function == null ? "the module" : function) + " may not take " + action);
    }
    states.add(next);
    double reward = (double) (old.bytes() - next.bytes()) / (double) Math.max(1, old.stockBytes());
    return new Transition(next, reward, isDone(), refusal);
  }

  private Plan plus(Plan plan, String action) {
    return function == null ? program.plus(plan, action) : program.plus(plan, function, action);
  }

  /**
   * Takes back the last step, refused or not, and returns the state before it. It compiles nothing.
   *
   * @throws MilestoneException if the episode has had no step
   */
  public Candidate undo() {
    if (steps() == 0) {
      throw new MilestoneException("the episode has had no step to undo");
    }
    states.remove(steps());
    return state();
  }

  /** An environment with the same episode so far, which goes its own way. It compiles nothing. */
  public Environment fork() {
    return new Environment(program, function, length, states);
  }

  /** The present state, which never has an objection. */
  public Candidate state() {
    return states.get(steps());
  }

  /** How many steps the episode has had. */
  public int steps() {
    return states.size() - 1;
  }

  /** Whether the episode has used all its steps. */
  public boolean isDone() {
    return steps() == length;
  }
}
