package dev.milestone.core.features;

import java.util.List;

/**
 * The columns of the feature set, which docs/features.md defines. A function's row holds every
 * group but the last, in this order.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists cannot be changed.
public enum FeatureGroup {
  /** The instructions as they are written. */
  BODY(
      Scope.FUNCTION,
      """
      instructions blocks arguments loops deepest_loop longest_block most_live returns switches
      dead_ends allocas code_in_loops code_branches code_phis code_loads code_stores
      code_addresses code_integer code_bitwise code_float code_casts code_comparisons code_selects
      code_vectors code_on_globals code_on_stack code_across_calls
      """),
  /** What one call is expected to execute. */
  RUN(
      Scope.FUNCTION,
      """
      work run_cycles run_instructions run_depth run_loads run_stores run_integer run_scalar_flops
      run_vector_flops run_vector run_divides run_selects run_shuffles run_branches run_calls
      overlap_checks run_stalls run_lines run_row_accesses run_irregular_accesses
      run_invariant_accesses hot_loops in_hot_loops in_vector_loops in_unrolled_loops
      in_affine_nests in_time_loops in_triangles in_stencils in_float_reductions
      in_stored_reductions in_scans in_counter_tests in_unchecked_overlap in_missed_vectors
      in_outer_vectors mean_interchange_gain mean_latency_bound mean_shared vector_register_bits
      """),
  /** The calls that the function makes. */
  CALL_SITE(
      Scope.CALLGRAPH,
      """
      call_sites local_calls exported_calls external_calls indirect_calls memory_calls
      intrinsic_calls invokes calls_in_loops constant_calls tail_calls call_arguments
      most_repeated_call
      """),
  /** The inliner's view of its hottest calls of small definitions. */
  INLINE_COST(
      Scope.CALLGRAPH,
      """
      inline_sites inline_sroa_savings inline_sroa_losses inline_call_penalty
      inline_argument_setup inline_switch_penalty inline_unsimplified inline_simplified
      inline_dead_blocks inline_constant_arguments inline_offset_arguments inline_site_cost
      inline_last_call inline_multiple_blocks inline_threshold
      """),
  /** The call graph below it. */
  CALLEES(
      Scope.CALLGRAPH,
      """
      callees call_height is_recursive in_callees
      """),
  /** Who calls it, and how often. */
  CALLERS(
      Scope.CALLGRAPH,
      """
      callers call_depth entries heat_share is_local is_discardable is_address_taken is_noinline
      """),
  /** The same in every function of a module. */
  MODULE(
      Scope.MODULE,
      """
      module_functions module_instructions module_blocks module_loops module_calls
      module_recursive module_largest module_call_height module_local module_external_calls
      module_memory module_float module_vectors module_hottest
      """),
  /** An innermost loop, and the loops round it. */
  LOOP(
      Scope.LOOP,
      """
      work_share depth affine_depth affine_nest idle_levels time_loop triangular_levels
      constant_trip_levels trips_0 trips_1 trips_2 sibling_loops nest_loops stores_between_1
      stores_between_2 vector_lanes elements vectorised unrolled overlap_checked body_instructions
      body_blocks integer_pressure float_pressure flops integer_operations multiplies divides
      conversions selects shuffles calls data_branches counter_tests invariant_tests exits
      float_reductions integer_reductions stored_reductions scans chases memory_recurrences
      recurrence_distance forwarded_values cost latency latency_bound invariant_loads_0
      unit_loads_0 short_loads_0 row_loads_0 irregular_loads_0 invariant_stores_0 unit_stores_0
      short_stores_0 row_stores_0 irregular_stores_0 invariant_loads_1 unit_loads_1 short_loads_1
      row_loads_1 irregular_loads_1 invariant_stores_1 unit_stores_1 short_stores_1 row_stores_1
      irregular_stores_1 invariant_loads_2 unit_loads_2 short_loads_2 row_loads_2
      irregular_loads_2 invariant_stores_2 unit_stores_2 short_stores_2 row_stores_2
      irregular_stores_2 element_bytes streams lines_0 lines_1 lines_2 interchange_gain
      mendable_share shared_1 shared_2 stencil_neighbours stencil_rows footprint_0 footprint_1
      footprint_2 arrays written_arrays in_place_arrays may_overlap carried_0 carried_outside
      skewed_dependences coupled_dependences missed_vector outer_vector
      """);

  /** What a row describes. */
  public enum Scope {
    MODULE,
    CALLGRAPH,
    FUNCTION,
    LOOP
  }

  private static final FeatureGroup[] ALL = values();

  private final Scope scope;
  private final List<String> columns;

  FeatureGroup(Scope scope, String names) {
    this.scope = scope;
    columns = List.of(names.replace('\n', ' ').split(" ", 0));
  }

  public Scope scope() {
    return scope;
  }

  public List<String> columns() {
    return columns;
  }

  /** Where its first column stands in a function's row, or in a loop's. */
  public int offset() {
    int offset = 0;
    for (int before = 0; this != LOOP && before < ordinal(); before++) {
      offset += ALL[before].columns.size();
    }
    return offset;
  }
}
