#include "native/MultiplyAdds.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace milestone {
namespace {

bool roundsTwice(const Function &F) {
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  return Triple(F.getParent()->getTargetTriple()).isX86() && !Features.empty() &&
         !Features.contains("+fma") && !Features.contains("+avx512");
}

/// The values that may be constants in some iteration of their loops.
class Constants {
public:
  explicit Constants(const Function &F) {
    for (size_t Known = -1; Known != Any.size() + Rounding.size();) {
      Known = Any.size() + Rounding.size();
      for (const Instruction &I : instructions(F))
        visit(I);
    }
  }

  bool mayBe(const Value *V) const { return isa<Constant>(V) || Any.contains(V); }

  /// Whether it may also be one whose products round, as those of 0 and of powers of two do not.
  bool mayRound(const Value *V) const {
    if (const auto *Real = dyn_cast<ConstantFP>(V))
      return !Real->isZero() && Real->getValueAPF().getExactLog2Abs() == INT_MIN;
    return isa<Constant>(V) || Rounding.contains(V);
  }

private:
  void visit(const Instruction &I) {
    if (const auto *Store = dyn_cast<StoreInst>(&I)) {
      // Only a literal counts. Any array that is cleared would otherwise seem to fill with
      // constants.
      if (const auto *Literal = dyn_cast<ConstantFP>(Store->getValueOperand()))
        inherit(getUnderlyingObject(Store->getPointerOperand()), Literal);
    } else if (const auto *Load = dyn_cast<LoadInst>(&I)) {
      const Value *Array = getUnderlyingObject(Load->getPointerOperand());
      const auto *Table = dyn_cast<GlobalVariable>(Array);
      record(Load, Table && Table->isConstant(), Table && Table->isConstant());
      record(Load, Any.contains(Array), Rounding.contains(Array));
    } else if (I.getType()->isPointerTy()) {
      return;
    } else if (isa<PHINode, SelectInst>(I)) {
      for (const Value *Choice : drop_begin(I.operand_values(), isa<SelectInst>(I) ? 1 : 0))
        inherit(&I, Choice);
    } else if (all_of(I.operand_values(), [&](const Value *V) { return mayBe(V); })) {
      record(&I, true, true);
    }
  }

  void inherit(const Value *Heir, const Value *From) { record(Heir, mayBe(From), mayRound(From)); }

  void record(const Value *V, bool IsConstant, bool Rounds) {
    if (IsConstant)
      Any.insert(V);
    if (Rounds)
      Rounding.insert(V);
  }

  /// An array stands for what is stored in it.
  SmallPtrSet<const Value *, 32> Any;
  SmallPtrSet<const Value *, 32> Rounding;
};

} // namespace

bool mayFoldMultiplyAdds(const Function &F, const LoopInfo &Loops) {
  std::optional<Constants> Known;
  return any_of(instructions(F), [&](const Instruction &I) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call || Call->getIntrinsicID() != Intrinsic::fmuladd || !Loops.getLoopFor(I.getParent()))
      return false;
    if (!Known)
      Known.emplace(F);
    // Two constants are folded with two roundings, and three with one.
    return Known->mayRound(Call->getArgOperand(0)) && Known->mayRound(Call->getArgOperand(1)) &&
           (!roundsTwice(F) || Known->mayBe(Call->getArgOperand(2)));
  });
}

void splitUnfusedMultiplyAdds(Function &F, FunctionAnalysisManager &Analyses) {
  if (!roundsTwice(F))
    return;
  const LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call || Call->getIntrinsicID() != Intrinsic::fmuladd || !Loops.getLoopFor(I.getParent()))
      continue;
    IRBuilder<> Build(Call);
    Value *Product = Build.CreateFMulFMF(Call->getArgOperand(0), Call->getArgOperand(1), Call);
    Call->replaceAllUsesWith(Build.CreateFAddFMF(Product, Call->getArgOperand(2), Call));
    Call->eraseFromParent();
  }
  PreservedAnalyses Kept;
  Kept.preserveSet<CFGAnalyses>();
  Analyses.invalidate(F, Kept);
}

} // namespace milestone
