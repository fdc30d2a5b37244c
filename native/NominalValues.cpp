#include "native/NominalValues.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace milestone {
namespace {

/// Each leaves a remainder after a vector loop or a tile of any usual width.
constexpr uint64_t NominalSizes[] = {331, 251, 203, 171, 139, 107};

/// Neighbouring pointers are as likely the two ends of one array as the starts of two. They lie
/// far apart for a test of overlap, while the low bits alone give a loop a nominal length.
constexpr unsigned FarBits = 44;
constexpr unsigned NearBits = 24;
constexpr uint64_t Spacing = (uint64_t{1} << FarBits) + 8 * NominalSizes[0];
constexpr uint64_t Arrays = 1 << 17;

/// The first iteration in which a difference that moves by Slope compares so with 0.
std::optional<uint64_t> firstIteration(CmpInst::Predicate Holds, int64_t Gap, int64_t Slope) {
  if (!isInt<33>(Gap))
    Gap = SignExtend64<NearBits>(Gap);
  if (Slope == 0 || !isInt<32>(Slope))
    return std::nullopt;
  if (Holds == CmpInst::ICMP_NE)
    return 1;
  if (ICmpInst::isLT(Holds) || ICmpInst::isLE(Holds) || (Holds == CmpInst::ICMP_EQ && Slope < 0)) {
    Gap = -Gap;
    Slope = -Slope;
  }
  if (Slope < 0 || Gap > 0)
    return std::nullopt;
  uint64_t Iteration = divideCeil(-Gap + CmpInst::isStrictPredicate(Holds), Slope);
  return isUInt<NearBits>(Iteration) ? std::optional(Iteration) : std::nullopt;
}

/// LLVM reduces the counter of a loop with two trips to a flag, which the first trip sets.
bool leavesSecondTime(const Loop &L, const ExitTest &Test) {
  const auto *Flag = dyn_cast<PHINode>(Test.Condition);
  return Flag && Flag->getParent() == L.getHeader() &&
         all_of(Flag->incoming_values(), [&](const Use &Incoming) {
           bool Repeats = L.contains(Flag->getIncomingBlock(Incoming));
           return Incoming == ConstantInt::getBool(Flag->getContext(), Repeats == Test.Leaves);
         });
}

} // namespace

NominalValues::NominalValues(const Function &F, const LoopInfo &Loops)
    : Layout(F.getDataLayout()), Loops(Loops), Address(Type::getInt64Ty(F.getContext())),
      Sizes(sizesOf(F, Loops)) {
  uint64_t Integers = 0;
  for (const Argument &A : F.args())
    Places[&A] = A.getType()->isIntegerTy() ? Integers++ : A.getArgNo();
}

void NominalValues::restart(Order NewOrder) {
  SizeOrder = NewOrder;
  CallEpoch = ++Epochs;
  Positions.clear();
  Counters.clear();
  Arrivals.clear();
}

void NominalValues::arrive(const BasicBlock &From, const BasicBlock &To, double Share) {
  if (!isa<PHINode>(To.front()))
    return;
  auto &Edges = Arrivals[&To];
  Edges.emplace_back(&From, Share);
  if (Share > Edges.front().second)
    std::swap(Edges.front(), Edges.back());
}

void NominalValues::seek(const Loop &L, uint64_t Iteration, bool IsSample) {
  Positions[&L] = {++Epochs, Iteration, IsSample};
}

ConstantInt *NominalValues::nextValue(PHINode &Phi, const Loop &L) {
  ConstantInt *Next = nullptr;
  for (const Use &Incoming : Phi.incoming_values())
    if (L.contains(Phi.getIncomingBlock(Incoming))) {
      ConstantInt *Value = integer(Incoming);
      if (!Value || (Next && Next != Value))
        return nullptr;
      Next = Value;
    }
  return Next;
}

/// A counter is a phi that moves as far in the second iteration as in the first.
void NominalValues::enter(const Loop &L) {
  SmallVector<std::pair<PHINode *, Counter>> Found;
  for (PHINode &Phi : L.getHeader()->phis())
    if (Phi.getType()->isIntOrPtrTy())
      if (ConstantInt *Start =
              integer(Phi.getIncomingValueForBlock(Arrivals[L.getHeader()].front().first)))
        Found.push_back({&Phi, {Start->getValue(), APInt::getZero(Start->getBitWidth())}});
  const BasicBlock *Latch = L.getLoopLatch();
  bool HasTwoTrips = Latch && any_of(exitTests(*Latch, L), [&](const ExitTest &Test) {
                       return leavesSecondTime(L, Test);
                     });
  for (uint64_t Iteration : {0, 1}) {
    for (auto &[Phi, Count] : Found)
      Counters[Phi] = Count;
    if (Iteration == 1 && HasTwoTrips)
      return;
    seek(L, Iteration);
    SmallVector<PHINode *> Irregular;
    for (auto &[Phi, Count] : Found) {
      ConstantInt *Next = nextValue(*Phi, L);
      if (Next && Iteration == 0)
        Count.Step = Next->getValue() - Count.Start;
      else if (!Next || Next->getValue() != Count.Start + Count.Step * 2)
        Irregular.push_back(Phi);
    }
    for (PHINode *Phi : Irregular)
      Counters.erase(Phi);
    erase_if(Found, [&](const auto &Entry) { return !Counters.contains(Entry.first); });
  }
}

std::optional<uint64_t> NominalValues::lastIteration(const Loop &L, const ExitTest &Test) {
  using namespace PatternMatch;
  if (leavesSecondTime(L, Test))
    return 1;
  CmpInst::Predicate Holds = CmpInst::ICMP_ULT;
  Value *Left = nullptr;
  Value *Right = nullptr;
  auto Overflows = [&](auto Operation) {
    return match(Test.Condition, m_ExtractValue<1>(Operation));
  };
  // The code generator turns the tests of some counters into tests of the carry.
  bool Carries =
      Overflows(m_Intrinsic<Intrinsic::uadd_with_overflow>(m_Value(Left), m_Value(Right)));
  if (!Carries &&
      !Overflows(m_Intrinsic<Intrinsic::usub_with_overflow>(m_Value(Left), m_Value(Right))) &&
      !match(Test.Condition, m_ICmp(Holds, m_Value(Left), m_Value(Right))))
    return std::nullopt;
  if (!Test.Leaves)
    Holds = CmpInst::getInversePredicate(Holds);

  APInt Gaps[2];
  bool LeavesAtOnce = false;
  for (unsigned Iteration : {1, 0}) {
    seek(L, Iteration);
    ConstantInt *A = integer(Left);
    ConstantInt *B = integer(Right);
    if (!A || !B || A->getBitWidth() > 64)
      return std::nullopt;
    APInt First = Carries ? ~A->getValue() : A->getValue();
    Gaps[Iteration] = First - B->getValue();
    LeavesAtOnce = ICmpInst::compare(First, B->getValue(), Holds);
  }
  int64_t Slope = (Gaps[1] - Gaps[0]).getSExtValue();
  if (LeavesAtOnce && Slope != 0 && isInt<33>(Gaps[0].getSExtValue()))
    return 0;
  return firstIteration(Holds, Gaps[0].getSExtValue(), Slope);
}

ConstantInt *NominalValues::integer(Value *V) { return dyn_cast_or_null<ConstantInt>(evaluate(V)); }

uint64_t NominalValues::epochOf(const Instruction &I) const {
  return std::max(CallEpoch, Positions.lookup(Loops.getLoopFor(I.getParent())).Epoch);
}

SmallVector<Value *, 4> NominalValues::inputsOf(Instruction &I) const {
  SmallVector<Value *, 4> Inputs;
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    if (Loops.isLoopHeader(I.getParent()))
      return {};
    auto Edges = Arrivals.find(I.getParent());
    if (Edges == Arrivals.end())
      return SmallVector<Value *, 4>(Phi->incoming_values());
    for (const Arrival &Edge : Edges->second)
      Inputs.push_back(Phi->getIncomingValueForBlock(Edge.first));
  } else if (auto *Load = dyn_cast<LoadInst>(&I)) {
    if (I.getType()->isPointerTy() || Sizes.contains(&I))
      Inputs.push_back(Load->getPointerOperand());
  } else if (isArithmetic(I)) {
    // Whether a pointer is null, or the same as another, is a matter of data.
    if (auto *Test = dyn_cast<ICmpInst>(&I);
        Test && Test->isEquality() && I.getOperand(0)->getType()->isPointerTy())
      return {};
    Inputs.append(I.value_op_begin(), I.value_op_end());
  }
  return Inputs;
}

/// With a stack of its own, since a run-time check can be a chain of thousands of instructions.
Constant *NominalValues::evaluate(Value *Root) {
  SmallVector<std::pair<Value *, bool>, 32> Pending{{Root, false}};
  while (!Pending.empty()) {
    auto [V, HasInputs] = Pending.pop_back_val();
    auto *I = dyn_cast<Instruction>(V);
    if (!I)
      continue;
    if (HasInputs) {
      Constant *Result = compute(*I);
      Values[I].Value = Result;
    } else if (uint64_t Epoch = epochOf(*I); Values[I].Epoch != Epoch) {
      Values[I] = {Epoch, nullptr};
      Pending.emplace_back(I, true);
      for (Value *Input : inputsOf(*I))
        Pending.emplace_back(Input, false);
    }
  }
  return lookUp(Root);
}

Constant *NominalValues::lookUp(Value *V) {
  if (isa<Instruction>(V))
    return Values.lookup(V).Value;
  if (isa<Argument>(V))
    return nominal(*V, Places.lookup(V));
  auto *Fixed = dyn_cast<Constant>(V);
  if (auto *Lanes = dyn_cast<VectorType>(V->getType()); Lanes && Lanes->isPtrOrPtrVectorTy())
    return isa<UndefValue>(V) ? PoisonValue::get(VectorType::get(Address, Lanes)) : nullptr;
  auto *Cast = dyn_cast<PtrToIntOperator>(V);
  Value *Pointer = Cast ? Cast->getPointerOperand() : V;
  if (!Fixed || !Pointer->getType()->isPointerTy())
    return isa<ConstantExpr>(V) ? nullptr : Fixed;
  APInt Offset(Layout.getIndexTypeSizeInBits(Pointer->getType()), 0);
  const Value *Base = Pointer->stripAndAccumulateConstantOffsets(Layout, Offset, true);
  if (!isa<GlobalValue>(Base))
    return nullptr;
  return ConstantInt::get(Cast ? V->getType() : Address,
                          (1 + xxh3_64bits(Base->getName()) % Arrays) * Spacing +
                              Offset.getSExtValue());
}

Constant *NominalValues::nominal(const Value &V, uint64_t Place) const {
  if (SizeOrder == Order::Unknown)
    return nullptr;
  if (V.getType()->isPointerTy())
    return ConstantInt::get(Address, (1 + Place % Arrays) * Spacing);
  if (!V.getType()->isIntegerTy() || V.getType()->getIntegerBitWidth() < 16 || !Sizes.contains(&V))
    return nullptr;
  constexpr size_t Count = std::size(NominalSizes);
  Place %= Count;
  return ConstantInt::get(V.getType(),
                          NominalSizes[SizeOrder == Order::Falling ? Place : Count - 1 - Place]);
}

Constant *NominalValues::compute(Instruction &I) {
  SmallVector<Constant *, 4> Inputs;
  for (Value *Input : inputsOf(I))
    Inputs.push_back(lookUp(Input));
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return merge(*Phi, Inputs);
  if (isArithmetic(I))
    return Inputs.empty() ? nullptr : fold(I, Inputs);
  if (auto *From = Inputs.empty() ? nullptr : dyn_cast_or_null<ConstantInt>(Inputs.front())) {
    constexpr uint64_t Scatter = 7919;
    uint64_t At = From->getZExtValue();
    return nominal(I, At % Spacing / (I.getType()->isPointerTy() ? 8 : 4) + At / Spacing * Scatter);
  }
  if (!I.getType()->isPointerTy())
    return nominal(I, 0);
  return nominal(I, Places.try_emplace(&I, Arrays / 2 + Places.size()).first->second);
}

Constant *NominalValues::merge(PHINode &Phi, ArrayRef<Constant *> Inputs) {
  const Loop *L = Loops.getLoopFor(Phi.getParent());
  if (auto Count = Counters.find(&Phi); Count != Counters.end()) {
    Position At = Positions.lookup(L);
    UsedSample |= At.IsSample;
    return ConstantInt::get(Phi.getContext(),
                            Count->second.Start + Count->second.Step * At.Iteration);
  }
  if (!Inputs.empty() && Inputs.front() && all_equal(Inputs))
    return Inputs.front();
  // A later loop needs some bound, or it would count the same however it is unrolled.
  if (!Sizes.contains(&Phi) || !Arrivals.contains(Phi.getParent()))
    return nullptr;
  for (Constant *Input : Inputs)
    if (isa_and_nonnull<ConstantInt>(Input) && !Input->isNullValue())
      return Input;
  return Phi.getType()->isIntegerTy() ? nominal(Phi, 0) : nullptr;
}

Constant *NominalValues::fold(Instruction &I, ArrayRef<Constant *> Inputs) const {
  using namespace PatternMatch;
  if (isa<SelectInst>(I) && isa_and_nonnull<ConstantInt>(Inputs[0]))
    return Inputs[Inputs[0]->isOneValue() ? 1 : 2];
  if (isa<IntrinsicInst>(I))
    Inputs = Inputs.drop_back();
  if (is_contained(Inputs, nullptr)) {
    Constant *True = ConstantInt::getTrue(I.getContext());
    Constant *False = ConstantInt::getFalse(I.getContext());
    if (match(&I, m_LogicalOr()) && is_contained({Inputs.front(), Inputs.back()}, True))
      return True;
    return match(&I, m_LogicalAnd()) && is_contained(Inputs.take_front(2), False) ? False : nullptr;
  }
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return canConstantFoldCallTo(Call, Call->getCalledFunction())
               ? ConstantFoldCall(Call, Call->getCalledFunction(), Inputs)
               : nullptr;
  if (isa<FreezeInst>(I))
    return Inputs[0];
  if (isa<PtrToIntInst, IntToPtrInst, AddrSpaceCastInst>(I))
    return ConstantFoldIntegerCast(
        Inputs[0], isa<PtrToIntInst>(I) ? I.getType() : I.getType()->getWithNewType(Address), false,
        Layout);
  if (!isa<GetElementPtrInst>(I))
    return I.getType()->isPtrOrPtrVectorTy() && isa<CastInst>(I)
               ? nullptr
               : ConstantFoldInstOperands(&I, Inputs, Layout);
  if (!all_of(Inputs, IsaPred<ConstantInt>))
    return nullptr;
  uint64_t At = cast<ConstantInt>(Inputs[0])->getZExtValue();
  gep_type_iterator Level = gep_type_begin(I);
  for (Constant *Input : Inputs.drop_front()) {
    uint64_t Index = cast<ConstantInt>(Input)->getValue().sextOrTrunc(64).getZExtValue();
    StructType *Fields = Level.getStructTypeOrNull();
    At += Fields ? Layout.getStructLayout(Fields)->getElementOffset(Index).getKnownMinValue()
                 : Index * Level.getSequentialElementStride(Layout).getKnownMinValue();
    ++Level;
  }
  return ConstantInt::get(Address, At);
}

} // namespace milestone
