// Keeps Polly from the code that it is known to model wrongly, and its claims within their scope.
#pragma once

#include "polly/ScopInfo.h"

namespace milestone::nests {

/// Whether the region holds a nest that Polly can model quickly. Nothing can cut that work short,
/// and it grows steeply with each division of a counter in a bound, a condition or a subscript.
bool isQuickToModel(const llvm::Region &Where, const llvm::LoopInfo &Loops,
                    llvm::ScalarEvolution &Evolution);

/// Whether the part's bounds, conditions and subscripts are plain sums of ints and longs. Polly
/// miscompiles some that wrap, are truncated, take an unsigned extreme or come with an assumption.
bool hasPlainArithmetic(polly::Scop &Part);

/// Polly computes its new bounds in 64 bits, unchecked. This sends parameters that are large enough
/// to overflow them to the original code.
void boundParameters(polly::Scop &Part);

/// Whether each load and store is of one whole, aligned element, and no array of several dimensions
/// is reached in another way. Polly puts a memset of a row in the wrong place, takes a value that
/// is partly overwritten to be still there, and assumes alignment where it adds accesses of its
/// own.
bool countsWholeElements(polly::Scop &Part);

/// Polly drops the part's lifetime markers. These others must go with them, or a variable that
/// starts both inside and outside would seem dead while it is in use.
llvm::SmallVector<llvm::Instruction *> strandedLifetimeMarkers(polly::Scop &Part);

} // namespace milestone::nests
