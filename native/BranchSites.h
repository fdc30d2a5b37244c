// The places in a module at which a run is counted. The counting build and the build that uses the
// counts both find them here, in the same IR, and so agree on what each counter means.
#pragma once

#include "llvm/IR/Instructions.h"
#include "llvm/IR/PassManager.h"

#include <vector>

namespace milestone {

/// Cleans up the front end's IR and inlines small functions, so that their branches are counted
/// for each caller apart. No recipe has a say in it.
void prepareForCounts(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses);

/// Whether a function is counted. Those that take no recipe for their own sake take no profile.
bool takesCounts(const llvm::Function &F);

/// Counter 0 counts entries. Then each choice has a counter for each of its ways.
struct BranchSites {
  struct Choice {
    /// A terminator, whose ways are its successors; or a select, true and then false.
    llvm::Instruction *At;
    size_t First;
    unsigned Ways;
  };

  explicit BranchSites(llvm::Function &F);

  /// Visits each block that runs once for each count of a counter, with that counter.
  void forEachBlock(llvm::function_ref<void(llvm::BasicBlock &, size_t)> Visit) const;

  llvm::Function &F;
  std::vector<Choice> Choices;
  size_t Size = 1;
  uint32_t Shape;
};

/// By type, the functions that the module defines and takes the address of.
using Targets = llvm::DenseMap<llvm::FunctionType *, std::vector<llvm::Function *>>;
Targets targetsIn(llvm::Module &M);

/// Each indirect call has a counter for each function that it may reach, and one for all others.
struct IndirectCalls {
  struct Call {
    llvm::CallBase *At;
    size_t First;
    llvm::ArrayRef<llvm::Function *> Callees;
  };

  IndirectCalls(const BranchSites &Branches, const Targets &Known);

  std::vector<Call> Calls;
  size_t Size = 0;
  uint32_t Shape;
};

} // namespace milestone
