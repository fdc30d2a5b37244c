// How often each block of a function runs in one call, without a run.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/PassManager.h"

namespace milestone {

/// With a profile these are its frequencies. Without one they are those of a call with nominal
/// arguments, so that a loop and its tiled, versioned or vectorised self do the same work.
/// Every figure is finite. It changes nothing in the function, and holds until something does.
class Expectation {
public:
  Expectation(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);
  Expectation(const llvm::Function &F, const llvm::LoopInfo &Loops,
              const llvm::BranchProbabilityInfo &Odds);

  /// Executions in one call; 0 for a block that is never reached.
  double count(const llvm::BasicBlock &Block) const { return Counts.lookup(&Block); }
  /// Executions of the header each time the loop is entered; at least 1.
  double trips(const llvm::Loop &L) const { return std::max(1.0, Trips.lookup(L.getHeader())); }

private:
  llvm::DenseMap<const llvm::BasicBlock *, double> Counts;
  /// By header.
  llvm::DenseMap<const llvm::BasicBlock *, double> Trips;
};

} // namespace milestone
