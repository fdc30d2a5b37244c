// Tells a function's sizes from its data.
#pragma once

#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/LoopInfo.h"

namespace milestone {

/// Whether the instruction's result follows from its operands, with no look at memory.
bool isArithmetic(const llvm::Instruction &I);

/// The values that bound counted loops, or that are fixed before any loop and go into addresses.
/// Other integers, such as flags and the elements of arrays, are data.
llvm::DenseSet<const llvm::Value *> sizesOf(const llvm::Function &F, const llvm::LoopInfo &Loops);

/// What a branch asks, as far as its form tells.
enum class Question {
  /// Whether a number passes a threshold, or a pointer has reached another.
  Data,
  /// How a number compares with another. It may guard a loop, or reject bad input.
  Range,
  /// Anything longer, as the tests are that a compiler adds.
  Computed
};

Question questionOf(const llvm::Value &Condition, const llvm::LoopInfo &Loops);

/// A condition that leaves a loop when it has this value, whatever else holds.
struct ExitTest {
  llvm::Value *Condition;
  bool Leaves;
};

/// The tests of a block's branch; none unless it has one way out of the loop and one within.
llvm::SmallVector<ExitTest, 2> exitTests(const llvm::BasicBlock &Block, const llvm::Loop &L);

} // namespace milestone
