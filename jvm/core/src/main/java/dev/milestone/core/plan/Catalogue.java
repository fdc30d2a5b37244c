package dev.milestone.core.plan;

import static dev.milestone.core.plan.Step.Point.CODEGEN;
import static dev.milestone.core.plan.Step.Point.INLINER;
import static dev.milestone.core.plan.Step.Point.LAST;
import static dev.milestone.core.plan.Step.Point.OPTIMISER;
import static dev.milestone.core.plan.Step.Point.START;
import static dev.milestone.core.plan.Step.Point.VECTORISER;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.Action.Kind;
import dev.milestone.core.plan.Step.Point;
import dev.milestone.core.plan.Step.Verb;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Every action that a recipe may name, for LLVM 19.
 *
 * <p>Any sequence of them is a valid pipeline: each is complete in itself, and the list is of what
 * may be skipped, so lowering, the forms that loop passes need, tail-call elimination and
 * workarounds for errata always run.
 */
public final class Catalogue {
  /** Marks every function as -Oz would. The base of all plans for code that is not yet so. */
  public static final String MINIMISE_SIZE = "minimise-size";

  /** Keeps one of each set of identical functions. */
  public static final String MERGE_FUNCTIONS = "merge-functions";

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
    addSkippedCodegenPasses();
  }

  public static Action action(String name) {
    Action action = ALL.actions.get(name);
    action = action == null ? Subsequences.named(name) : action;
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
      if ((action.kind() == Kind.MODULE) == forModule) {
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
    add(MERGE_FUNCTIONS, Kind.MODULE, new Step(Verb.RUN, LAST, "milestone-merge-twins", 0));
    add(
        "propagate-constants",
        Kind.MODULE,
        new Step(Verb.RUN, OPTIMISER, "ipsccp<no-func-spec>,deadargelim,globalopt,globaldce", 0));
  }

  private void addInlining() {
    add("no-inline", Kind.INLINING, new Step(Verb.SKIP, INLINER, "InlinerPass", 0));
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
    skip("licm", INLINER, "LICMPass", 0);
    skip("unswitch", INLINER, "SimpleLoopUnswitchPass", 0);
    skip("indvars", INLINER, "IndVarSimplifyPass", 0);
    skip("gvn", INLINER, "GVNPass", 0);
    skip("memcpyopt", INLINER, "MemCpyOptPass", 0);
    skip("late-simplifycfg", OPTIMISER, "SimplifyCFGPass", 0);
    skip("slp", OPTIMISER, "SLPVectorizerPass", 0);
  }

  private void addInsertedPasses() {
    run("gvn", VECTORISER, "gvn");
    run("sccp", VECTORISER, "sccp");
    run("adce", VECTORISER, "adce");
    run("licm", VECTORISER, "loop-mssa(licm<allowspeculation>)");
    run("indvars", VECTORISER, "loop(indvars,loop-deletion)");
    run("loop-unroll", VECTORISER, "loop-unroll<O2;no-partial;no-runtime;full-unroll-max=4>");
    run("loop-distribute", VECTORISER, "loop-simplify,lcssa,milestone-distribute-loops");
    run("merge-blocks-first", START, "sroa,early-cse," + MERGE_BLOCKS);
    run("merge-blocks", LAST, "early-cse," + MERGE_BLOCKS);
    run("instcombine", LAST, INSTCOMBINE);
    run("simplify-again", OPTIMISER, "function-simplification<Oz>");
  }

  private void addAttributes() {
    attribute("frame-pointer", Verb.SET_ATTRIBUTE, "frame-pointer=all");
    attribute("no-jump-tables", Verb.SET_ATTRIBUTE, "no-jump-tables=true");
    attribute("no-implicit-float", Verb.SET_ATTRIBUTE, "noimplicitfloat");
    attribute("no-outlining", Verb.SET_ATTRIBUTE, "nooutline=");
    attribute("no-minsize", Verb.REMOVE_ATTRIBUTE, "minsize");
  }

  private void addSkippedCodegenPasses() {
    skipInCodegen("lsr", "Loop Strength Reduction");
    skipInCodegen("consthoist", "Constant Hoisting");
    skipInCodegen("type-promotion", "Type Promotion");
    skipInCodegen("codegenprepare", "CodeGen Prepare");
    skipInCodegen("early-ifcvt", "Early If-Conversion");
    skipInCodegen("machine-licm", "Early Machine Loop Invariant Code Motion");
    skipInCodegen("machine-cse", "Machine Common Subexpression Elimination");
    skipInCodegen("machine-sink", "Machine code sinking");
    skipInCodegen("lea-optimisation", "X86 LEA Optimize");
    skipInCodegen("call-frame-pushes", "X86 Optimize Call Frame");
    skipInCodegen("scheduler", "Machine Instruction Scheduler");
    skipInCodegen("copy-propagation", "Machine Copy Propagation Pass");
    skipInCodegen("shrink-wrap", "Shrink Wrapping analysis");
    skipInCodegen("ifcvt", "If Converter");
    skipInCodegen("late-scheduler", "PostRA Machine Instruction Scheduler");
    skipInCodegen("list-scheduler", "Post RA top-down list latency scheduler");
    skipInCodegen("block-placement", "Branch Probability Basic Block Placement");
    skipInCodegen("lea-fixup", "X86 LEA Fixup");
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

  private void skipInCodegen(String name, String pass) {
    add("no-" + name, Kind.CODEGEN, new Step(Verb.SKIP, CODEGEN, pass, 0));
  }

  private void run(String name, Point point, String pipeline) {
    add(name, Kind.IR, new Step(Verb.RUN, point, pipeline, 0));
  }

  private void attribute(String name, Verb verb, String attribute) {
    add(name, Kind.ATTRIBUTE, new Step(verb, LAST, attribute, 0));
  }

  private void add(String name, Kind kind, Step... steps) {
    if (actions.put(name, new Action(name, kind, List.of(steps))) != null) {
      throw new IllegalStateException("two actions are named " + name);
    }
  }
}
