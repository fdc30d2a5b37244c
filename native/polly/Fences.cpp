#include "native/polly/Fences.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace polly;

namespace milestone::nests {
namespace {

constexpr unsigned NarrowestBits = 32;
constexpr unsigned WidestValueBits = 52;
constexpr size_t MostDivisions = 2;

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

bool isAlignedElement(Instruction *Access, const ScopArrayInfo &Array) {
  const DataLayout &Layout = Access->getDataLayout();
  Type *Accessed = getLoadStoreType(Access);
  return Layout.getTypeAllocSize(Accessed) == static_cast<uint64_t>(Array.getElemSizeInBytes()) &&
         getLoadStoreAlignment(Access) >= Layout.getABITypeAlign(Accessed);
}

/// Adds the quotients and remainders that Polly would model. It takes a truncation for the latter.
void collectDivisions(const SCEV *Expression, const Region &Where, ScalarEvolution &Evolution,
                      SmallPtrSetImpl<const SCEV *> &Divisions) {
  auto Counts = [&](const SCEV *S) {
    const auto *Counter = dyn_cast<SCEVAddRecExpr>(S);
    return Counter && Where.contains(Counter->getLoop());
  };
  SCEVExprContains(Expression, [&](const SCEV *S) {
    if (isa<SCEVUDivExpr, SCEVTruncateExpr>(S) && SCEVExprContains(S, Counts))
      Divisions.insert(S);
    const auto *Unknown = dyn_cast<SCEVUnknown>(S);
    const auto *Signed = Unknown ? dyn_cast<BinaryOperator>(Unknown->getValue()) : nullptr;
    if (Signed && Signed->isIntDivRem() && Where.contains(Signed) && Divisions.insert(S).second)
      collectDivisions(Evolution.getSCEV(Signed->getOperand(0)), Where, Evolution, Divisions);
    return false;
  });
}

} // namespace

bool isQuickToModel(const Region &Where, const LoopInfo &Loops, ScalarEvolution &Evolution) {
  bool HoldsNest = false;
  SmallPtrSet<const SCEV *, 8> Divisions;
  for (const BasicBlock *Block : Where.blocks()) {
    const Loop *L = Loops.getLoopFor(Block);
    HoldsNest |= L && L->getParentLoop() && Where.contains(L->getParentLoop());
    for (const Instruction &I : *Block)
      for (Value *Operand : I.operands())
        if ((isa<ICmpInst, MemIntrinsic>(I) || Operand == getLoadStorePointerOperand(&I)) &&
            Evolution.isSCEVable(Operand->getType()))
          collectDivisions(Evolution.getSCEV(Operand), Where, Evolution, Divisions);
  }
  return HoldsNest && Divisions.size() <= MostDivisions;
}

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
      if (auto *Copy = dyn_cast<MemTransferInst>(&I);
          Copy && !isPlain(Copy->getRawSource(), Block, Part))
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

bool countsWholeElements(Scop &Part) {
  for (ScopStmt &Statement : Part)
    for (MemoryAccess *Access : Statement) {
      const ScopArrayInfo *Array = Access->getOriginalScopArrayInfo();
      if (Access->isOriginalArrayKind() && !Access->isMemoryIntrinsic() &&
          !isAlignedElement(Access->getAccessInstruction(), *Array))
        return false;
      if (Array->getNumberOfDimensions() < 2)
        continue;
      // A lone subscript counts bytes.
      if (Access->isMemoryIntrinsic() || (Access->getNumSubscripts() == 1 &&
                                          Part.getSE()->getMinTrailingZeros(Access->getSubscript(
                                              0)) < Log2_32_Ceil(Array->getElemSizeInBytes())))
        return false;
    }
  return true;
}

SmallVector<Instruction *> strandedLifetimeMarkers(Scop &Part) {
  MapVector<const Value *, SmallVector<Instruction *>> Outside;
  SmallPtrSet<const Value *, 4> StartsInside;
  SmallPtrSet<const Value *, 4> StartsOutside;
  for (Instruction &I : instructions(Part.getFunction())) {
    auto *Marker = dyn_cast<LifetimeIntrinsic>(&I);
    if (!Marker)
      continue;
    const Value *Variable = getUnderlyingObject(Marker->getArgOperand(1));
    if (Marker->getIntrinsicID() == Intrinsic::lifetime_start)
      (Part.contains(Marker) ? StartsInside : StartsOutside).insert(Variable);
    if (!Part.contains(Marker))
      Outside[Variable].push_back(Marker);
  }
  SmallVector<Instruction *> Stranded;
  for (const auto &[Variable, Markers] : Outside)
    if (StartsInside.contains(Variable) && StartsOutside.contains(Variable))
      append_range(Stranded, Markers);
  return Stranded;
}

} // namespace milestone::nests
