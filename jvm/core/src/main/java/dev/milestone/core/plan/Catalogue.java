package dev.milestone.core.plan;

import static dev.milestone.core.plan.Step.Point.INLINER;
import static dev.milestone.core.plan.Step.Point.LAST;
import static dev.milestone.core.plan.Step.Point.OPTIMISER;
import static dev.milestone.core.plan.Step.Point.START;
import static dev.milestone.core.plan.Step.Point.VECTORISER;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.Action.Kind;
import dev.milestone.core.plan.Action.Needs;
import dev.milestone.core.plan.Step.Point;
import dev.milestone.core.plan.Step.Verb;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Every action that a recipe may name, for LLVM 19. {@link Sites} adds those on one loop or call.
 *
 * <p>Any sequence of them is a valid pipeline: each is complete in itself, and the list is of what
 * may be skipped, so lowering, the forms that loop passes need, tail-call elimination and
 * workarounds for errata always run.
 */
public final class Catalogue {
  /** Marks every function as -Oz would. The base of all plans for code that is not yet so. */
  public static final String MINIMISE_SIZE = "minimise-size";

  /** The same for only those functions that are marked as -Os would. */
  public static final String MINIMISE_SMALL_CODE = "minimise-small-code";

  /** Keeps one of each set of identical functions. */
  public static final String MERGE_FUNCTIONS = "merge-functions";

  /** Leaves out every optional IR pass of stock's, so that {@link Subsequences} set the order. */
  public static final String NO_STOCK_PASSES = "no-stock-passes";

  /** Keeps the machine outliner, whose calls can take stack, out of a function. */
  public static final String NO_OUTLINING = "no-outlining";

  private static final String INSTCOMBINE = "instcombine<no-verify-fixpoint>";
  private static final String MERGE_BLOCKS = "simplifycfg<hoist-common-insts;sink-common-insts>";
  private static final Catalogue ALL = new Catalogue();

  private final Map<String, Action> actions = new LinkedHashMap<>();

  private Catalogue() {
    addModuleActions();
    addInlining();
    addSkippedPasses();
    addInsertedPasses();
    addAttributes();
    addIrSettings();
    CodegenActions.addTo(this);
  }

  public static Action action(String name) {
    Action action = ALL.actions.get(name);
    action = action == null ? CountingActions.named(name) : action;
    action = action == null ? Sites.named(name) : action;
    action = action == null ? ScalarActions.named(name) : action;
    action = action == null ? Subsequences.named(name) : action;
    action = action == null ? LoopActions.named(name) : action;
    action = action == null ? GoalActions.named(name) : action;
    if (action == null) {
      throw new MilestoneException(
          "there is no action '" + name + "'; the models or the plan are for another version");
    }
    return action;
  }

  public static List<Action> moduleActions() {
    return select(true);
  }

  public static List<Action> functionActions() {
    return select(false);
  }

  private static List<Action> select(boolean forModule) {
    List<Action> selected = new ArrayList<>();
    for (Action action : ALL.actions.values()) {
      if ((action.kind() == Kind.MODULE) == forModule && !action.name().equals(NO_STOCK_PASSES)) {
        selected.add(action);
      }
    }
    return selected;
  }

  private void addModuleActions() {
    add(
        MINIMISE_SIZE,
        Kind.MODULE,
        new Step(Verb.SET_ATTRIBUTE, START, "optsize", 0),
        new Step(Verb.SET_ATTRIBUTE, START, "minsize", 0));
    add(MINIMISE_SMALL_CODE, Kind.MODULE, new Step(Verb.SET_ATTRIBUTE, START, "minsize", 1));
    add(MERGE_FUNCTIONS, Kind.MODULE, new Step(Verb.RUN, LAST, "milestone-merge-twins", 0));
    add(
        "propagate-constants",
        Kind.MODULE,
        new Step(Verb.RUN, OPTIMISER, "ipsccp<no-func-spec>,deadargelim,globalopt,globaldce", 0));
    List<Step> kept = new ArrayList<>();
    // LLVM calls these optional, but they lower code, report on it, or hold passes that do.
    String names =
        "Coro InlinerWrapper DevirtSCC AlwaysInliner Lower TailCallElim EliminateAvailable"
            + " GlobalDCE PGO CGProfile Annotation ForceFunctionAttrs WarnMissed Require"
            + " Invalidate CanonicalizeAliases LoopSimplifyPass LCSSA WholeProgramDevirt CrossDSO";
    for (String name : names.split(" ", -1)) {
      kept.add(new Step(Verb.KEEP, START, name, 0));
    }
    add(new Action(NO_STOCK_PASSES, Kind.MODULE, kept));
  }

  private void addInlining() {
    add("no-inline", Kind.INLINING, new Step(Verb.INLINE_THRESHOLD, INLINER, "", -1));
    for (int threshold : new int[] {15, 25, 40, 60}) {
      add(
          "inline-" + threshold,
          Kind.INLINING,
          new Step(Verb.INLINE_THRESHOLD, INLINER, "", threshold));
    }
  }

  private void addSkippedPasses() {
    skip("first-cse", START, "EarlyCSEPass", 0);
    skip("first-instcombine", START, "InstCombinePass", 0);
    skip("first-simplifycfg", START, "SimplifyCFGPass", 0);
    skip("early-cse", INLINER, "EarlyCSEPass", 0);
    skip("jump-threading", INLINER, "JumpThreadingPass", 2);
    skip("correlated-propagation", INLINER, "CorrelatedValuePropagationPass", 0);
    skip("instcombine", INLINER, "InstCombinePass", 0);
    skip("reassociate", INLINER, "ReassociatePass", 0);
    skipLoopPass("licm", "LICMPass");
    skipLoopPass("unswitch", "SimpleLoopUnswitchPass");
    skipLoopPass("indvars", "IndVarSimplifyPass");
    skipLoopPass("idiom", "LoopIdiomRecognizePass");
    skip("gvn", INLINER, "GVNPass", 0);
    skip("memcpyopt", INLINER, "MemCpyOptPass", 0);
    skip("late-simplifycfg", OPTIMISER, "SimplifyCFGPass", 0);
    skip("slp", OPTIMISER, "SLPVectorizerPass", 0);
  }

  private void addInsertedPasses() {
    run("gvn", VECTORISER, "gvn");
    run("sccp", VECTORISER, "sccp");
    run("adce", VECTORISER, "adce");
    runOnLoops("licm", "loop-mssa(licm<allowspeculation>)");
    runOnLoops("indvars", "loop(indvars,loop-deletion)");
    runOnLoops("rotate", "loop(milestone-rotate-loop)");
    runOnLoops("loop-unroll", "loop-unroll<O2;no-partial;no-runtime;full-unroll-max=4>");
    add(new Action("loop-distribute", Kind.IR, Needs.LOOP, Sites.hinted("distribute", 0)));
    run("merge-blocks-first", START, "sroa,early-cse," + MERGE_BLOCKS);
    run("merge-blocks", LAST, "early-cse," + MERGE_BLOCKS);
    run("instcombine", LAST, INSTCOMBINE);
    run("simplify-again", OPTIMISER, "function-simplification<Oz>");
  }

  private void addAttributes() {
    attribute("frame-pointer", Verb.SET_ATTRIBUTE, "frame-pointer=all");
    attribute("no-jump-tables", Verb.SET_ATTRIBUTE, "no-jump-tables=true");
    attribute("no-implicit-float", Verb.SET_ATTRIBUTE, "noimplicitfloat");
    attribute(NO_OUTLINING, Verb.SET_ATTRIBUTE, "nooutline=");
    attribute("no-minsize", Verb.REMOVE_ATTRIBUTE, "minsize");
  }

  /** Each only makes a pass do less, and leaves it no work to carry over to the next function. */
  private void addIrSettings() {
    set("no-branch-folding", "simplifycfg-branch-fold-threshold=0");
    set("no-speculation", "max-speculation-depth=0");
    set("no-selects", "two-entry-phi-node-folding-threshold=0");
    set("few-selects", "phi-node-folding-threshold=1");
    set("no-hoisting", "simplifycfg-hoist-common=false");
    set("no-sinking", "simplifycfg-sink-common=false");
    set("no-load-pre", "enable-load-pre=false");
    set("no-threading-copies", "jump-threading-threshold=0");
    set("no-instruction-sinking", "instcombine-code-sinking=false");
  }

  private void set(String name, String option) {
    add(name, Kind.IR, new Step(Verb.SET, START, option, 0));
  }

  private void skipLoopPass(String name, String pass) {
    add("no-" + name, Kind.IR, Needs.LOOP, new Step(Verb.SKIP, INLINER, pass, 0));
  }

  private void runOnLoops(String name, String pipeline) {
    add(name, Kind.IR, Needs.LOOP, new Step(Verb.RUN, VECTORISER, pipeline, 0));
  }

  /** Adds an action that skips every run of the pass, and one for each of its numbered runs. */
  private void skip(String name, Point stage, String pass, int numberedRuns) {
    for (int run = 0; run <= numberedRuns; run++) {
      add(
          "no-" + name + (run == 0 ? "" : "-" + run),
          Kind.IR,
          new Step(Verb.SKIP, stage, pass, run));
    }
  }

  private void run(String name, Point point, String pipeline) {
    add(name, Kind.IR, new Step(Verb.RUN, point, pipeline, 0));
  }

  private void attribute(String name, Verb verb, String attribute) {
    add(name, Kind.ATTRIBUTE, new Step(verb, LAST, attribute, 0));
  }

  private void add(String name, Kind kind, Step... steps) {
    add(name, kind, Needs.NOTHING, steps);
  }

  void add(String name, Kind kind, Needs needs, Step... steps) {
    add(new Action(name, kind, needs, List.of(steps)));
  }

  private void add(Action action) {
    if (actions.put(action.name(), action) != null) {
      throw new IllegalStateException("two actions are named " + action.name());
    }
  }
}
