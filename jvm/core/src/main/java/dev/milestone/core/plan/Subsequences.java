package dev.milestone.core.plan;

import dev.milestone.core.plan.Action.Kind;
import dev.milestone.core.plan.Step.Point;
import dev.milestone.core.plan.Step.Verb;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Protean's subsequences for LLVM 19, as {@code milestone subsequences} prints them.
 *
 * <p>They run after stock's lowering. At the start of the pipeline they would come before
 * coro-early, and miscompile coroutines, and before the reading of a profile.
 */
public final class Subsequences {
  /** Promotion to registers, inlining and interprocedural propagation. */
  private static final String A =
      """
      function(sroa<modify-cfg>,early-cse<>,callsite-splitting),ipsccp,called-value-propagation,\
      globalopt,function(mem2reg),cgscc(devirt<4>(inline,\
      function-attrs<skip-non-recursive-function-attrs>,argpromotion,function(sroa<modify-cfg>,\
      early-cse<memssa>,speculative-execution<only-if-divergent-target>,sroa<modify-cfg>),\
      function-attrs)),deadargelim,globalopt,function(loop-unroll<O3>,sroa<preserve-cfg>)\
      """;

  /** Jump threading, and dead code and stores. */
  private static final String B =
      """
      cgscc(devirt<4>(function(jump-threading,correlated-propagation,jump-threading,\
      correlated-propagation,adce,memcpyopt,dse,move-auto-init)))\
      """;

  /** Loops. */
  private static final String C =
      """
      cgscc(devirt<4>(function(reassociate,constraint-elimination,loop-mssa(loop-instsimplify,\
      loop-simplifycfg,licm<no-allowspeculation>,loop-rotate<header-duplication;\
      no-prepare-for-lto>,licm<allowspeculation>,simple-loop-unswitch<nontrivial;trivial>),loop(\
      loop-idiom,indvars,simple-loop-unswitch<nontrivial;trivial>,loop-deletion,\
      loop-unroll-full),loop-mssa(licm<allowspeculation>)))),function(loop(\
      loop-rotate<header-duplication;no-prepare-for-lto>,loop-deletion),loop-distribute,\
      loop-vectorize<interleave-forced-only;vectorize-forced-only>,loop-mssa(\
      licm<allowspeculation>))\
      """;

  /** Peepholes, control flow and redundancy. */
  private static final String D =
      """
      inferattrs,function(simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;\
      no-switch-range-to-icmp;no-switch-to-lookup;keep-loops;no-hoist-common-insts;\
      no-sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>,\
      instcombine<max-iterations=1;no-use-loop-info;no-verify-fixpoint>,\
      simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;\
      no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-sink-common-insts;speculate-blocks;\
      simplify-cond-branch;no-speculate-unpredictables>),cgscc(devirt<4>(function(\
      simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;\
      no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-sink-common-insts;speculate-blocks;\
      simplify-cond-branch;no-speculate-unpredictables>,instcombine<max-iterations=1;\
      no-use-loop-info;no-verify-fixpoint>,aggressive-instcombine,libcalls-shrinkwrap,\
      tailcallelim,simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;\
      switch-range-to-icmp;no-switch-to-lookup;keep-loops;no-hoist-common-insts;\
      no-sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>,\
      instcombine<max-iterations=1;no-use-loop-info;no-verify-fixpoint>,vector-combine,\
      mldst-motion<no-split-footer-bb>,gvn<>,sccp,bdce,instcombine<max-iterations=1;\
      no-use-loop-info;no-verify-fixpoint>,simplifycfg<bonus-inst-threshold=1;\
      no-forward-switch-cond;switch-range-to-icmp;no-switch-to-lookup;keep-loops;\
      hoist-common-insts;sink-common-insts;speculate-blocks;simplify-cond-branch;\
      no-speculate-unpredictables>,instcombine<max-iterations=1;no-use-loop-info;\
      no-verify-fixpoint>))),function(infer-alignment,loop-load-elim,\
      instcombine<max-iterations=1;no-use-loop-info;no-verify-fixpoint>,\
      simplifycfg<bonus-inst-threshold=1;forward-switch-cond;switch-range-to-icmp;\
      switch-to-lookup;no-keep-loops;hoist-common-insts;sink-common-insts;speculate-blocks;\
      simplify-cond-branch;no-speculate-unpredictables>,vector-combine,\
      instcombine<max-iterations=1;no-use-loop-info;no-verify-fixpoint>,infer-alignment,\
      instcombine<max-iterations=1;no-use-loop-info;no-verify-fixpoint>,\
      alignment-from-assumptions,loop-sink,instsimplify,div-rem-pairs,tailcallelim,\
      simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;\
      no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-sink-common-insts;speculate-blocks;\
      simplify-cond-branch;speculate-unpredictables>)\
      """;

  /** Global clean-up. */
  private static final String E =
      """
      globaldce,rpo-function-attrs,function(float2int),globaldce,constmerge\
      """;

  private static final List<Action> ALL =
      List.of(action("a", A), action("b", B), action("c", C), action("d", D), action("e", E));

  private Subsequences() {}

  /** The module actions {@code subsequence-a} to {@code subsequence-e}. */
  public static List<Action> actions() {
    return ALL;
  }

  static @Nullable Action named(String name) {
    for (Action action : ALL) {
      if (action.name().equals(name)) {
        return action;
      }
    }
    return null;
  }

  private static Action action(String letter, String pipeline) {
    Step step = new Step(Verb.RUN, Point.OPTIMISER, pipeline, 0);
    return new Action("subsequence-" + letter, Kind.MODULE, List.of(step));
  }
}
