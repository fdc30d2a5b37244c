package dev.milestone.core.outside;

import dev.milestone.core.features.FeatureGroup;
import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.host.Host;
import dev.milestone.core.measure.CallSite;
import dev.milestone.core.plan.Sites;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The rows of an inlining model: a call as the inliner meets it, then its caller and its callee.
 */
public final class SiteRows {
  /** Mirrors native/features/SiteFeatures.cpp. */
  public static final List<String> SITE_COLUMNS =
      Stream.concat(
              Stream.of(
                  "site_llvm_inlines",
                  "site_cost",
                  "site_loop_depth",
                  "site_arguments",
                  "site_result_used",
                  "site_returns",
                  "site_is_invoke",
                  "site_caller_instructions",
                  "site_caller_blocks",
                  "site_callee_instructions",
                  "site_callee_blocks",
                  "site_callee_calls",
                  "site_callee_uses",
                  "site_callee_is_local",
                  "site_callee_is_discardable"),
              // The group's first column counts a function's sites.
              FeatureGroup.INLINE_COST.columns().stream().skip(1))
          .toList();

  public static final List<String> COLUMNS =
      Stream.of(
              SITE_COLUMNS,
              Role.prefixed("caller_", FeatureSet.FUNCTION_COLUMNS),
              Role.prefixed("callee_", FeatureSet.FUNCTION_COLUMNS))
          .flatMap(List::stream)
          .toList();

  public static final String LLVM_INLINES = "site_llvm_inlines";

  private static final int LLVM_COLUMN = COLUMNS.indexOf(LLVM_INLINES);
  private static final int SIZE_COLUMN = COLUMNS.indexOf("site_callee_instructions");

  private final Map<String, FunctionState> functions;

  /** Analyses the unoptimised functions only if one of these columns needs them. */
  public SiteRows(Host host, List<String> wanted) {
    functions = SITE_COLUMNS.containsAll(wanted) ? Map.of() : host.inputStates();
  }

  /** Whether the site has a row. A plan must be able to name it too. */
  public static boolean describes(CallSite site) {
    return site.features().length > 0 && Sites.canName(site.callee());
  }

  public static boolean llvmInlines(CallSite site) {
    return site.features()[LLVM_COLUMN] > 0;
  }

  public static long calleeInstructions(CallSite site) {
    return (long) site.features()[SIZE_COLUMN];
  }

  /** The columns of a function that a pass made are 0. */
  public float[] of(CallSite site) {
    FloatBuffer row = FloatBuffer.allocate(COLUMNS.size()).put(site.features());
    for (String name : List.of(site.caller(), site.callee())) {
      FunctionState state = functions.get(name);
      row.put(state == null ? new float[FeatureSet.FUNCTION_WIDTH] : state.features());
    }
    if (row.hasRemaining()) {
      throw new IllegalStateException("the engine describes a call by other columns");
    }
    return row.array();
  }
}
