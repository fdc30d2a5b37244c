// How each integer and address of a function moves with the loops round it.
//
// Scalar evolution is exact, so it gives up at what the vectoriser and the unroller leave behind:
// masked bounds, casts, and counters that resume from a phi. A feature needs only the common case.
// So each unknown gets a nominal value, and slopes are carried forward as in differentiation.
#pragma once

#include "llvm/Analysis/LoopInfo.h"

#include <array>
#include <map>

namespace milestone::features {

struct Trend {
  /// Deeper loops share the last slot.
  static constexpr unsigned Slots = 8;
  static unsigned slotOf(const llvm::Loop &L) { return std::min(L.getLoopDepth(), Slots) - 1; }

  /// A nominal value; for an address, bytes from its base.
  double At = 0;
  /// The change in one iteration of each enclosing loop, outermost first.
  std::array<double, Slots> Slope{};
  /// A bit for each slot in whose loop it changes by no fixed step.
  unsigned Erratic = 0;
  /// The depth of the deepest loop in which it takes in data; 0 if in none.
  unsigned DataDepth = 0;
  /// Numbers the pointer that an address starts from; 0 for an integer.
  unsigned Base = 0;

  /// A bit for each slot in whose loop it changes.
  unsigned moving() const;
  bool isErraticIn(const llvm::Loop &L) const { return Erratic >> slotOf(L) & 1; }
  bool movesIn(const llvm::Loop &L) const { return moving() >> slotOf(L) & 1; }
};

class Trends {
public:
  Trends(const llvm::Function &F, const llvm::LoopInfo &Loops);

  /// The value as the user sees it: loops that have ended by then no longer move it.
  Trend of(const llvm::Value *V, const llvm::Instruction &User);
  bool isCounter(const llvm::PHINode &Phi) const { return Steps.contains(&Phi); }
  /// The least step of the loop's integer counters; 0 if it has none.
  double leastStep(const llvm::Loop &L) const;
  /// The iterations that the inner loop gains with each of the outer one.
  double growth(const llvm::Loop &Inner, const llvm::Loop &Outer);

private:
  Trend unknown(const llvm::Value &V);
  Trend opaque(const llvm::Instruction &I, bool IsData);
  Trend derive(const llvm::Instruction &I);
  Trend loaded(const llvm::LoadInst &Load);
  Trend arithmetic(const llvm::BinaryOperator &I);
  Trend remainder(const llvm::Instruction &I, const Trend &Whole, double Divisor);
  Trend address(const llvm::User &Gep, const llvm::Instruction &User);
  Trend counter(const llvm::PHINode &Phi, const llvm::Loop &L);
  Trend merged(const llvm::PHINode &Phi);
  std::optional<double> advance(const llvm::Value *V, const llvm::PHINode &Phi, unsigned &Fuel);

  const llvm::LoopInfo &Loops;
  const llvm::DataLayout &Layout;
  llvm::DenseMap<const llvm::Value *, Trend> Known;
  llvm::DenseMap<const llvm::PHINode *, double> Steps;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Order;
  /// The first load from each address, so that a bound or a pointer that is read again is the same.
  std::map<std::pair<unsigned, double>, Trend> Contents;
  unsigned Unknowns = 0;
};

} // namespace milestone::features
