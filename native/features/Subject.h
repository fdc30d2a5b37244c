// A function under study, and the collectors of the features that need LLVM's analyses.
#pragma once

#include "native/Expectation.h"
#include "native/features/Row.h"
#include "native/features/Trends.h"

namespace llvm {
class TargetTransformInfo;
} // namespace llvm

namespace milestone::features {

/// Cost units that a core gets through in a cycle.
constexpr double IssueWidth = 4;

struct Subject {
  Subject(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);

  llvm::Function &F;
  llvm::FunctionAnalysisManager &Analyses;
  const llvm::LoopInfo &Loops;
  const llvm::TargetTransformInfo &Target;
  Expectation Expected;
  Trends Values;
  /// The expected cost of one call: in all, and in each loop with those inside it.
  double Work = 0;
  llvm::DenseMap<const llvm::Loop *, double> LoopWork;
  /// The loops in which every subscript and bound is affine, and no call has an effect.
  llvm::SmallPtrSet<const llvm::Loop *, 8> Affine;
  /// The innermost loops that do a share of the work worth describing, hottest first.
  llvm::SmallVector<llvm::Loop *> Hot;
};

/// Whether it compares the addresses of two arrays, as a check for overlap does.
bool checksOverlap(Subject &S, const llvm::Instruction &I);

Row loopFeatures(Subject &S, llvm::Loop &L);
/// HotLoops are the rows of S.Hot.
Row runFeatures(Subject &S, llvm::ArrayRef<Row> HotLoops);
Row inlineFeatures(Subject &S, const llvm::DenseMap<const llvm::Function *, unsigned> &Sizes);

} // namespace milestone::features
