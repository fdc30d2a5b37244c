#include "native/Sizes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace milestone {
namespace {

constexpr size_t MostTests = 8;
constexpr size_t MostCounterInstructions = 64;

/// What a test takes from outside its loop; nothing if it reads data or no counter.
SmallVector<const Value *> boundsOf(const Value *Test, const Loop &L) {
  SmallVector<const Value *> Bounds;
  SmallSetVector<const Value *, 16> Slice;
  Slice.insert(Test);
  bool HasCounter = false;
  for (size_t Next = 0; Next < Slice.size(); ++Next) {
    const auto *I = dyn_cast<Instruction>(Slice[Next]);
    const auto *Load = dyn_cast_or_null<LoadInst>(I);
    if (!I || !L.contains(I) ||
        (Load && L.isLoopInvariant(Load->getPointerOperand()->stripInBoundsConstantOffsets()))) {
      Bounds.push_back(Slice[Next]);
      continue;
    }
    if (!(isa<PHINode>(I) || isArithmetic(*I)) || Slice.size() > MostCounterInstructions)
      return {};
    HasCounter |= isa<PHINode>(I) && I->getParent() == L.getHeader();
    Slice.insert(I->value_op_begin(), I->value_op_end());
  }
  if (!HasCounter)
    Bounds.clear();
  return Bounds;
}

/// Everything that the seeds are computed from, and themselves.
DenseSet<const Value *> sourcesOf(SmallVector<const Value *> Seeds) {
  DenseSet<const Value *> Sources;
  while (!Seeds.empty()) {
    const Value *V = Seeds.pop_back_val();
    const auto *I = dyn_cast<Instruction>(V);
    if (!isa<Constant>(V) && Sources.insert(V).second && I && (isa<PHINode>(I) || isArithmetic(*I)))
      Seeds.append(I->value_op_begin() + isa<SelectInst>(I), I->value_op_end());
  }
  return Sources;
}

/// Whether it is an argument, a load or a constant, give or take casts and a constant.
bool isPlain(const Value *V, const LoopInfo &Loops) {
  using namespace PatternMatch;
  V = V->stripInBoundsConstantOffsets();
  if (isa<ZExtInst, SExtInst, TruncInst>(V))
    V = cast<CastInst>(V)->getOperand(0);
  if (match(V, m_Add(m_Value(), m_ConstantInt())))
    V = cast<User>(V)->getOperand(0);
  const auto *I = dyn_cast<Instruction>(V);
  return !I || !(isArithmetic(*I) || (isa<PHINode>(I) && Loops.getLoopFor(I->getParent())));
}

} // namespace

Question questionOf(const Value &Condition, const LoopInfo &Loops) {
  const auto *Test = dyn_cast<ICmpInst>(&Condition);
  if (!Test || !isPlain(Test->getOperand(0), Loops) || !isPlain(Test->getOperand(1), Loops))
    return Question::Computed;
  const auto *Number = dyn_cast<ConstantInt>(Test->getOperand(1));
  // Vectors and tiles are shorter than this, and limits on overflow larger.
  bool IsThreshold = Number && Number->getValue().sgt(1000) && Number->getValue().slt(1 << 20);
  return IsThreshold || Test->getOperand(0)->getType()->isPointerTy() ? Question::Data
                                                                      : Question::Range;
}

bool isArithmetic(const Instruction &I) {
  if (I.getType()->isFPOrFPVectorTy() || I.getType()->isScalableTy())
    return false;
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return Call->doesNotAccessMemory() && Call->arg_size() > 0;
  return isa<BinaryOperator, CastInst, ICmpInst, SelectInst, GetElementPtrInst, FreezeInst,
             ExtractValueInst, InsertElementInst, ExtractElementInst, ShuffleVectorInst>(I);
}

SmallVector<ExitTest, 2> exitTests(const BasicBlock &Block, const Loop &L) {
  using namespace PatternMatch;
  const auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  if (!Branch || !Branch->isConditional() ||
      L.contains(Branch->getSuccessor(0)) == L.contains(Branch->getSuccessor(1)))
    return {};
  SmallVector<ExitTest, 2> Tests{{Branch->getCondition(), L.contains(Branch->getSuccessor(1))}};
  for (size_t Next = 0; Next < Tests.size() && Tests.size() < MostTests;) {
    auto [Condition, Leaves] = Tests[Next];
    Value *A = nullptr;
    Value *B = nullptr;
    if (Leaves ? match(Condition, m_LogicalOr(m_Value(A), m_Value(B)))
               : match(Condition, m_LogicalAnd(m_Value(A), m_Value(B)))) {
      Tests[Next].Condition = A;
      Tests.push_back({B, Leaves});
    } else {
      ++Next;
    }
  }
  return Tests;
}

DenseSet<const Value *> sizesOf(const Function &F, const LoopInfo &Loops) {
  SmallVector<const Value *> Bounds;
  SmallVector<const Value *> Addresses;
  for (const BasicBlock &Block : F)
    if (const Loop *L = Loops.getLoopFor(&Block)) {
      for (const ExitTest &Test : exitTests(Block, *L))
        Bounds.append(boundsOf(Test.Condition, *L));
      for (const Instruction &I : Block)
        if (const Value *Address = getLoadStorePointerOperand(&I))
          Addresses.push_back(Address);
    }
  DenseSet<const Value *> Sizes = sourcesOf(std::move(Bounds));
  for (const Value *Source : sourcesOf(std::move(Addresses)))
    if (const auto *I = dyn_cast<Instruction>(Source); !I || !Loops.getLoopFor(I->getParent()))
      Sizes.insert(Source);
  return Sizes;
}

} // namespace milestone
