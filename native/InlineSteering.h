// Steers LLVM's inliner per call site. A plan only moves the threshold or declines, so what may
// not be inlined never is, and what must be always is.
#pragma once

#include "native/Plan.h"

#include "llvm/IR/PassManager.h"

namespace milestone {

/// A call that the inliner was free to inline or leave. Mirrors
/// dev.milestone.core.measure.CallSite.
struct CallSite {
  std::string Caller;
  std::string Callee;
  /// Counts, from 1, the calls of this callee that the inliner met in this caller.
  int Site;
  unsigned CalleeInstructions;
  bool Inlined;
  /// Empty unless the plan asks for them, and a model may decide the call.
  std::vector<double> Features;
};

/// Puts the plan between the running inliner and its advisor, unless the user chose another
/// advisor. Sites, if given, receives every decision.
void steerInliner(const Plan &P, llvm::Module &M, llvm::ModuleAnalysisManager &Analyses,
                  std::vector<CallSite> *Sites);

} // namespace milestone
