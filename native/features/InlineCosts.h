// The columns that come from LLVM's inline cost analysis, for a function's row and for a call's.
#pragma once

#include "llvm/Analysis/InlineModelFeatureMaps.h"

namespace milestone::features {

using CostIndex = llvm::InlineCostFeatureIndex;

inline constexpr std::pair<llvm::StringLiteral, CostIndex> InlineCostColumns[] = {
    {"inline_sroa_savings", CostIndex::sroa_savings},
    {"inline_sroa_losses", CostIndex::sroa_losses},
    {"inline_call_penalty", CostIndex::call_penalty},
    {"inline_argument_setup", CostIndex::lowered_call_arg_setup},
    {"inline_switch_penalty", CostIndex::switch_penalty},
    {"inline_unsimplified", CostIndex::unsimplified_common_instructions},
    {"inline_simplified", CostIndex::simplified_instructions},
    {"inline_dead_blocks", CostIndex::dead_blocks},
    {"inline_constant_arguments", CostIndex::constant_args},
    {"inline_offset_arguments", CostIndex::constant_offset_ptr_args},
    {"inline_site_cost", CostIndex::callsite_cost},
    {"inline_last_call", CostIndex::last_call_to_static_bonus},
    {"inline_multiple_blocks", CostIndex::is_multiple_blocks},
    {"inline_threshold", CostIndex::threshold}};

} // namespace milestone::features
