// The steps that count a run, and the one that gives the counts to the optimiser.
// dev.milestone.core.plan.CountingActions names them.
#pragma once

#include "native/Plan.h"

#include "llvm/IR/PassManager.h"

namespace milestone {

/// Counts entries, the ways of branches and selects, and the targets of indirect calls.
void countBranches(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses, int Tag);

/// Turns the plan's counts into branch weights, entry counts and a profile summary, and calls the
/// usual targets of indirect calls directly. Counts that do not fit a function are ignored.
void useProfile(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses, const Plan &P);

/// Takes the profile from functions whose counted calls were all inlined. What is left of them
/// serves callers that the run never reached, and must not pass for cold.
void forgetSpentCounts(llvm::Module &M);

/// Counts the instructions that run, by class, and the misses of a simulated cache.
void countWork(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses, int Tag);

} // namespace milestone
