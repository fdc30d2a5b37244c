// Describes a call at the moment when the inliner asks about it, for a user's inlining model.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/PassManager.h"

#include <vector>

namespace llvm {
class BasicBlock;
class CallBase;
} // namespace llvm

namespace milestone::features {

class SiteFeatures {
public:
  explicit SiteFeatures(llvm::FunctionAnalysisManager &Analyses) : Analyses(Analyses) {}

  /// The values of dev.milestone.core.outside.SiteRows.SITE_COLUMNS. Empty for a call that cannot
  /// be inlined, is recursive, or whose functions are too large to be walked for each call.
  std::vector<double> of(llvm::CallBase &Call, bool StockInlines);
  /// To be called when a caller may have changed: by an inlining, or by other passes.
  void forgetCaller() { Surveyed = nullptr; }

private:
  /// Returns false if the caller is too large.
  bool survey(llvm::Function &Caller);

  llvm::FunctionAnalysisManager &Analyses;
  const llvm::Function *Surveyed = nullptr;
  unsigned CallerInstructions = 0;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> LoopDepths;
  llvm::StringSet<> TooLarge;
};

} // namespace milestone::features
