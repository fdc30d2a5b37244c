#include "native/polly/Fences.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace polly;

namespace milestone::nests {
namespace {

constexpr unsigned NarrowestBits = 32;
constexpr unsigned WidestValueBits = 52;

bool isPlain(const SCEV *Expression, Scop &Part) {
  if (isa<SCEVCouldNotCompute>(Expression) ||
      Part.getSE()->getTypeSizeInBits(Expression->getType()) < NarrowestBits)
    return false;
  if (const auto *Constant = dyn_cast<SCEVConstant>(Expression))
    return Constant->getAPInt().isSignedIntN(WidestValueBits);
  // Polly does not look into a parameter.
  if (Part.isParam(Expression))
    return true;
  if (const auto *Unknown = dyn_cast<SCEVUnknown>(Expression)) {
    // It does look into a signed division.
    auto *Division = dyn_cast<BinaryOperator>(Unknown->getValue());
    return !Division || !Part.contains(Division) ||
           isPlain(Part.getSE()->getSCEV(Division->getOperand(0)), Part);
  }
  return !isa<SCEVTruncateExpr, SCEVUMaxExpr, SCEVUMinExpr, SCEVSequentialUMinExpr>(Expression) &&
         all_of(Expression->operands(),
                [&](const SCEV *Operand) { return isPlain(Operand, Part); });
}

bool isPlain(Value *V, BasicBlock *Where, Scop &Part) {
  return isPlain(Part.getSE()->getSCEVAtScope(V, Part.getLI()->getLoopFor(Where)), Part);
}

bool isPlainCondition(Value *Condition, BasicBlock *Where, Scop &Part) {
  if (auto *Comparison = dyn_cast<ICmpInst>(Condition))
    return all_of(Comparison->operands(), [&](Value *V) { return isPlain(V, Where, Part); });
  auto *Logic = dyn_cast<BinaryOperator>(Condition);
  return Logic
             ? all_of(Logic->operands(), [&](Value *V) { return isPlainCondition(V, Where, Part); })
             : isa<ConstantInt>(Condition);
}

} // namespace

bool hasPlainArithmetic(Scop &Part) {
  for (BasicBlock *Block : Part.blocks()) {
    for (Instruction &I : *Block) {
      Value *Address = getLoadStorePointerOperand(&I);
      if (isa<SwitchInst>(I) || (Address && !isPlain(Address, Block, Part)))
        return false;
      if (auto *Bulk = dyn_cast<MemIntrinsic>(&I))
        for (Value *Argument : {Bulk->getRawDest(), Bulk->getLength()})
          if (!isPlain(Argument, Block, Part))
            return false;
    }
    // A statement that is a region keeps its branches as they are.
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    ScopStmt *Statement = Part.getLastStmtFor(Block);
    if (Branch && Branch->isConditional() && !(Statement && Statement->isRegionStmt()) &&
        !isPlainCondition(Branch->getCondition(), Block, Part))
      return false;
  }
  // An assumption before the part narrows its parameters too.
  return none_of(Part.getFunction(), [](const BasicBlock &Block) {
    return any_of(Block, [](const Instruction &I) {
      return isa<AssumeInst>(I) && !isa<Constant>(I.getOperand(0));
    });
  });
}

void boundParameters(Scop &Part) {
  isl::set Small = isl::set::universe(Part.getContext().get_space());
  isl::val Bound = isl::val(Part.getIslCtx(), WidestValueBits).pow2();
  for (int Index = 0; Index < isl_set_dim(Small.get(), isl_dim_param); ++Index)
    Small = Small.upper_bound_val(isl::dim::param, Index, Bound)
                .lower_bound_val(isl::dim::param, Index, Bound.neg());
  Part.addAssumption(WRAPPING, Small, DebugLoc(), AS_ASSUMPTION, nullptr);
}

bool checksAliasesRepeatedly(Scop &Part) {
  Loop *Around = Part.getLI()->getLoopFor(Part.getEntry());
  while (Around && Part.contains(Around))
    Around = Around->getParentLoop();
  return Around && !Part.getAliasGroups().empty();
}

} // namespace milestone::nests
