// The integers and addresses of a function in a call with nominal arguments.
#pragma once

#include "native/Sizes.h"

#include "llvm/IR/Constants.h"

namespace milestone {

/// Each size is a few hundred and each array lies far from all others. They depend only on which
/// argument or address they come from, so that all versions of a function get the same ones.
/// Data stays unknown. Each loop stands at one iteration, which the caller sets.
class NominalValues {
public:
  /// How the sizes that a function takes compare, from first to last.
  enum class Order { Falling, Rising, Unknown };

  NominalValues(const llvm::Function &F, const llvm::LoopInfo &Loops);

  /// Begins a call.
  void restart(Order Sizes);
  /// Notes that control passes along an edge, other than back to a header.
  void arrive(const llvm::BasicBlock &From, const llvm::BasicBlock &To, double Share);
  /// Finds the loop's counters, once control has arrived at it.
  void enter(const llvm::Loop &L);
  /// Moves an entered loop to an iteration, from 0. A sample stands for all the others.
  void seek(const llvm::Loop &L, uint64_t Iteration, bool IsSample = false);
  /// Whether any answer so far depended on a sample.
  bool usedSample() const { return UsedSample; }

  /// Null if data decides it. An address is a 64-bit integer.
  llvm::ConstantInt *integer(llvm::Value *V);
  /// The first iteration of an entered loop in which the test leaves it. This moves the loop.
  std::optional<uint64_t> lastIteration(const llvm::Loop &L, const ExitTest &Test);

private:
  struct Counter {
    llvm::APInt Start;
    llvm::APInt Step;
  };
  /// What was computed in a loop holds as long as its epoch does.
  struct Position {
    uint64_t Epoch = 0;
    uint64_t Iteration = 0;
    bool IsSample = false;
  };
  struct Known {
    uint64_t Epoch = 0;
    llvm::Constant *Value = nullptr;
  };
  using Arrival = std::pair<const llvm::BasicBlock *, double>;

  uint64_t epochOf(const llvm::Instruction &I) const;
  llvm::SmallVector<llvm::Value *, 4> inputsOf(llvm::Instruction &I) const;
  llvm::Constant *evaluate(llvm::Value *Root);
  llvm::Constant *lookUp(llvm::Value *V);
  llvm::Constant *compute(llvm::Instruction &I);
  llvm::Constant *merge(llvm::PHINode &Phi, llvm::ArrayRef<llvm::Constant *> Inputs);
  llvm::Constant *fold(llvm::Instruction &I, llvm::ArrayRef<llvm::Constant *> Inputs) const;
  llvm::Constant *nominal(const llvm::Value &V, uint64_t Place) const;
  llvm::ConstantInt *nextValue(llvm::PHINode &Phi, const llvm::Loop &L);

  const llvm::DataLayout &Layout;
  const llvm::LoopInfo &Loops;
  llvm::IntegerType *Address;
  llvm::DenseSet<const llvm::Value *> Sizes;
  Order SizeOrder = Order::Falling;
  uint64_t Epochs = 0;
  uint64_t CallEpoch = 0;
  bool UsedSample = false;
  llvm::DenseMap<const llvm::Value *, Known> Values;
  llvm::DenseMap<const llvm::Value *, uint64_t> Places;
  llvm::DenseMap<const llvm::Loop *, Position> Positions;
  llvm::DenseMap<const llvm::PHINode *, Counter> Counters;
  /// The heaviest is first.
  llvm::DenseMap<const llvm::BasicBlock *, llvm::SmallVector<Arrival, 2>> Arrivals;
};

} // namespace milestone
