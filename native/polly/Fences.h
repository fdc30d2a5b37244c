// Keeps Polly from the code that it is known to model wrongly, and its claims within their scope.
#pragma once

#include "polly/ScopInfo.h"

namespace milestone::nests {

/// Whether the part's bounds, conditions and subscripts are plain sums of ints and longs. Polly
/// miscompiles some that wrap, are truncated, take an unsigned extreme or come with an assumption.
bool hasPlainArithmetic(polly::Scop &Part);

/// Polly computes its new bounds in 64 bits, unchecked. This sends parameters that are large enough
/// to overflow them to the original code.
void boundParameters(polly::Scop &Part);

/// Whether the part's alias checks can pass for one run and fail for the next in the same call.
/// Polly's metadata would have later passes take them for true across both.
bool checksAliasesRepeatedly(polly::Scop &Part);

} // namespace milestone::nests
