package dev.milestone.api;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.lab.compile.Resident;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One file of IR, C or C++, held in a clang process that tries plans on copies of it. A pass that
 * crashes costs one candidate, and never this JVM.
 *
 * <pre>{@code
 * try (Program program = Program.open(Path.of("a.c"), "-Oz")) {
 *   Candidate best = program.search("effort=max");
 *   best.writeObject(Path.of("a.o"));
 *   best.writePlan(Path.of("plan.json"));
 * }
 * }</pre>
 *
 * <p>Threads may share a program, and then take turns; to compile side by side, open one for each.
 * Once it is closed, every method but {@link #close} throws a {@link MilestoneException}.
 */
public final class Program implements AutoCloseable {
  private final Engine engine;
  private final String options;
  private final Moves moves;
  private final Candidate stock;

  private Program(Source source, String options) {
    this.options = options;
    engine = new Engine(source, parse(options));
    moves =
        new Moves(
            source, engine.limits(), engine.ask(Resident::outline), engine.goal().isSizeAlone());
    stock = engine.stock();
  }

  /** As {@link #open(Path, List, String)}, with no options. */
  public static Program open(Path file, String... flags) {
    return open(file, List.of(flags), "");
  }

  /**
   * Starts clang on a file, and measures stock: what clang alone gives with these flags.
   *
   * @param file C, C++, or LLVM 19 IR as .ll or .bc; it must not change while it is open
   * @param flags clang's, one to an element and without those for its output. The level is -Oz
   *     unless they name one.
   * @param options as in {@code MILESTONE_OPTIONS}, less {@code plan} and {@code record}. {@code
   *     objective} and {@code max-stack} set the limits of every candidate, and {@code models}
   *     serves predictions. The others only steer the built-in search.
   * @throws MilestoneException if clang rejects the file, or if it can only be compiled as stock,
   *     as when it is all optnone or has a sanitizer
   */
  public static Program open(Path file, List<String> flags, String options) {
    return new Program(new Source(file, flags), options);
  }

  private static Options parse(String text) {
    Options parsed = Options.parse(text);
    if (parsed.plan() != null || parsed.record() != null) {
      throw new MilestoneException(
          "the options '" + text + "' name a plan; leave that out, and use Candidate.writePlan");
    }
    return parsed;
  }

  /** The graph of the IR before any optimisation. {@link Candidate#graph} is that after. */
  public Cdfg graph() {
    return engine.ask(Resident::inputGraph);
  }

  /**
   * The features of each function before any optimisation, in order of name. {@code FeatureSet}
   * names their columns.
   */
  public Map<String, FunctionState> features() {
    return new TreeMap<>(engine.ask(Resident::inputStates));
  }

  /** The functions of stock's object that may take a recipe, by their names in the IR. */
  public List<String> functions() {
    return moves().functions;
  }

  /**
   * The actions for a function, and then those for the module. It is the same list for every
   * program whose goal is size alone; any other goal adds the actions for speed. An action on one
   * loop or call, such as {@code inline@parse#2}, is not listed but is taken too.
   */
  public List<String> actions() {
    return moves().actions;
  }

  /** Those of {@link #actions} that one function can take. */
  public List<String> functionActions() {
    return moves().functionActions;
  }

  /**
   * The plan with one more action, for the module or else for all its functions. The action
   * replaces any other setting of the same thing, and is left out where it is already there or may
   * not be taken. Nothing is compiled.
   *
   * @throws MilestoneException if there is no such action
   */
  public Plan plus(Plan plan, String action) {
    return moves().plus(plan, action);
  }

  /**
   * The same for one function, and for those that stock inlines into it alone.
   *
   * @throws MilestoneException if there is no such function, or no such action for a function
   */
  public Plan plus(Plan plan, String function, String action) {
    return moves().plus(plan, List.of(function), action);
  }

  /** The candidate of the empty plan. */
  public Candidate stock() {
    engine.requireOpen();
    return stock;
  }

  /**
   * Compiles the module under a plan, and holds the object to the plugin's limits. An action that
   * its function may not take is dropped with a warning. A broken limit or a crash is not thrown:
   * it is the candidate's {@link Candidate#objection}.
   *
   * @throws MilestoneException if the plan names an unknown action or function
   */
  public Candidate score(Plan plan) {
    return judge(plan, false);
  }

  /** The same, with the graph and the features taken in the same compile. */
  Candidate observe(Plan plan) {
    return judge(plan, true);
  }

  private Candidate judge(Plan plan, boolean observes) {
    List<String> warnings = new ArrayList<>();
    return engine.judge(moves().fenced(plan, warnings), observes, warnings);
  }

  /** Episodes of so many steps from stock, in which an action is for the whole module. */
  public Environment environment(int steps) {
    return new Environment(this, null, steps, List.of(stock()));
  }

  /** The same for one function. Rewards still count the bytes of the whole object. */
  public Environment environment(String function, int steps) {
    return new Environment(this, moves().requireFunction(function), steps, List.of(stock()));
  }

  /** What the plugin chooses for this file, under the options that it was opened with. */
  public Candidate search() {
    return search("");
  }

  /** The same with further options, such as {@code effort=max;seed=2}. */
  public Candidate search(String moreOptions) {
    String text = options + ";" + moreOptions;
    return PluginSearch.run(engine, text, parse(text));
  }

  /**
   * Runs your own search on this thread, for at most so many proposals. Each is {@link #score}d.
   *
   * @return the best that keeps the limits, which may be stock
   */
  public Candidate search(Search search, int evaluations) {
    Candidate best = stock();
    Candidate last = best;
    for (int left = evaluations; left > 0; left--) {
      Optional<Plan> plan = search.propose(last, best);
      if (plan.isEmpty()) {
        break;
      }
      last = score(plan.get());
      best = last.objection().isEmpty() && search.prefers(last, best) ? last : best;
    }
    return best;
  }

  private Moves moves() {
    engine.requireOpen();
    return moves;
  }

  /** Ends the clang process, once any compile in it is over. Later calls do nothing. */
  @Override
  public void close() {
    engine.close();
  }
}
