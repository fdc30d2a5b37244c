// The chains by which an iteration of an innermost loop waits for an earlier one.
#pragma once

#include "native/features/Traffic.h"

namespace milestone::features {

struct Recurrences {
  Recurrences(Subject &S, const Traffic &Memory, llvm::ArrayRef<const llvm::Instruction *> Body);

  /// Chains of which only the last value counts, such as sums.
  unsigned FloatReductions = 0;
  unsigned IntegerReductions = 0;
  /// Those of them that store each step to one address.
  unsigned StoredReductions = 0;
  /// Chains whose every value is stored to an array.
  unsigned Scans = 0;
  /// Chains that lead through the address of a load.
  unsigned Chases = 0;
  /// Chains of any kind that lead through a store and a load.
  unsigned ThroughMemory = 0;
  /// The fewest elements that one of those spans.
  double Distance = 0;
  /// Values that pass to the next iteration and start no chain.
  unsigned Forwarded = 0;
  /// The cycles that the slowest chain takes for one iteration.
  double Latency = 0;
};

} // namespace milestone::features
