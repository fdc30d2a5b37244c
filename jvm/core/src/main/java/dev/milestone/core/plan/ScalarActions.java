package dev.milestone.core.plan;

import static dev.milestone.core.plan.Action.Needs.LOOP;
import static dev.milestone.core.plan.Action.Needs.NOTHING;
import static dev.milestone.core.plan.Action.Needs.X86;
import static dev.milestone.core.plan.Step.Point.CODEGEN;
import static dev.milestone.core.plan.Step.Point.INLINER;
import static dev.milestone.core.plan.Step.Point.LAST;
import static dev.milestone.core.plan.Step.Point.OPTIMISER;
import static dev.milestone.core.plan.Step.Point.START;
import static dev.milestone.core.plan.Step.Point.VECTORISER;

import dev.milestone.core.plan.Action.Kind;
import dev.milestone.core.plan.Action.Needs;
import dev.milestone.core.plan.Step.Point;
import dev.milestone.core.plan.Step.Verb;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The actions for speed that leave a function's loop nests as they are: inlining, branches against
 * selects, and layout. No search for size sees them.
 */
public final class ScalarActions {
  /** Marks the function as -Oz would. */
  public static final String FOR_SIZE = "for-size";

  /** Takes the marks of -Os and -Oz away. */
  public static final String FOR_SPEED = "for-speed";

  /**
   * Starts the function on a cache line, so that its time does not depend on the code before it.
   */
  public static final String ALIGN_FUNCTION = "align-function";

  private static final ScalarActions ALL = new ScalarActions();

  private final Map<String, Action> actions = new LinkedHashMap<>();

  private ScalarActions() {
    mark(FOR_SIZE, Verb.SET_ATTRIBUTE, "optsize", "minsize");
    mark(FOR_SPEED, Verb.REMOVE_ATTRIBUTE, "minsize", "optsize");
    for (int threshold : new int[] {100, 500, 1000, 2500}) {
      Step step = new Step(Verb.INLINE_THRESHOLD, INLINER, "", threshold);
      add(new Action("inline-" + threshold, Kind.INLINING, List.of(step)));
    }
    addIrActions();
    run("search-bytes", LOOP, VECTORISER, "loop-simplify,milestone-search-bytes");
    run("classify-bytes", LOOP, LAST, "milestone-classify-bytes");
    run("guess-branches", NOTHING, LAST, "milestone-guess-branches");
    addCodegenSettings();
  }

  public static List<Action> all() {
    return List.copyOf(ALL.actions.values());
  }

  static @Nullable Action named(String name) {
    return ALL.actions.get(name);
  }

  /** Each option is a threshold of profit that its pass reads afresh for each function. */
  private void addIrActions() {
    skip("no-loop-vectoriser", OPTIMISER, "LoopVectorizePass");
    skip("no-late-unrolling", OPTIMISER, "LoopUnrollPass");
    skip("no-full-unrolling", INLINER, "LoopFullUnrollPass");
    set("more-full-unrolling", LOOP, START, "unroll-threshold=1200");
    set("more-partial-unrolling", LOOP, START, "unroll-partial-threshold=100");
    set("no-runtime-unrolling", LOOP, START, "unroll-runtime=false");
    set("no-interleaving", LOOP, START, "force-target-max-vector-interleave=1");
    set("inline-in-loops", NOTHING, START, "hot-callsite-rel-freq=4");
    set("more-unswitching", LOOP, START, "unswitch-threshold=300");
    set("widest-vectors", LOOP, START, "vectorizer-maximize-bandwidth=true");
    set("more-threading", NOTHING, START, "jump-threading-threshold=24");
    set(
        "more-selects",
        NOTHING,
        START,
        "two-entry-phi-node-folding-threshold=12",
        "phi-node-folding-threshold=6");
  }

  private void addCodegenSettings() {
    set(ALIGN_FUNCTION, NOTHING, CODEGEN, "align-all-functions=6");
    set("align-loops-32", X86, CODEGEN, "x86-experimental-pref-innermost-loop-alignment=5");
    set("align-loops-64", X86, CODEGEN, "x86-experimental-pref-innermost-loop-alignment=6");
    set("align-targets-16", X86, CODEGEN, "align-all-nofallthru-blocks=4");
    set("align-targets-32", X86, CODEGEN, "align-all-nofallthru-blocks=5");
    set("keep-cmov", X86, CODEGEN, "x86-cmov-converter=false");
    set("no-cmov", X86, CODEGEN, "x86-cmov-converter-force-all=true");
    set("merge-conditions", X86, CODEGEN, "x86-br-merging-base-cost=8");
    set("layout-by-distance", NOTHING, CODEGEN, "enable-ext-tsp-block-placement=true");
    set("rotate-by-cost", LOOP, CODEGEN, "force-precise-rotation-cost=true");
    set("no-tail-duplication", NOTHING, CODEGEN, "tail-dup-placement=false");
    set("more-tail-duplication", NOTHING, CODEGEN, "tail-dup-placement-aggressive-threshold=16");
    set("duplicate-dispatch", NOTHING, CODEGEN, "tail-dup-pred-size=512", "tail-dup-succ-size=512");
  }

  private void mark(String name, Verb verb, String first, String second) {
    add(
        new Action(
            name,
            Kind.IR,
            List.of(new Step(verb, START, first, 0), new Step(verb, START, second, 0))));
  }

  private void run(String name, Needs needs, Point point, String pipeline) {
    add(new Action(name, Kind.IR, needs, List.of(new Step(Verb.RUN, point, pipeline, 0))));
  }

  private void skip(String name, Point stage, String pass) {
    add(new Action(name, Kind.IR, LOOP, List.of(new Step(Verb.SKIP, stage, pass, 0))));
  }

  private void set(String name, Needs needs, Point point, String... options) {
    List<Step> steps = new ArrayList<>();
    for (String option : options) {
      steps.add(new Step(Verb.SET, point, option, 0));
    }
    add(new Action(name, point == CODEGEN ? Kind.CODEGEN : Kind.IR, needs, steps));
  }

  private void add(Action action) {
    actions.put(action.name(), action);
  }
}
