#include "native/features/Trends.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include <cmath>

using namespace llvm;

namespace milestone::features {

static Trend sum(Trend A, const Trend &B, double Factor) {
  A.At += Factor * B.At;
  for (unsigned Slot = 0; Slot < Trend::Slots; ++Slot)
    A.Slope[Slot] += Factor * B.Slope[Slot];
  A.Erratic |= B.Erratic;
  A.DataDepth = std::max(A.DataDepth, B.DataDepth);
  return A;
}

static double bytes(TypeSize Size) { return static_cast<double>(Size.getKnownMinValue()); }

static bool isBounded(const Trend &T) {
  auto IsSmall = [](double Number) { return std::abs(Number) < 1e24; };
  return IsSmall(T.At) && all_of(T.Slope, IsSmall);
}

unsigned Trend::moving() const {
  unsigned Bits = Erratic;
  for (unsigned Slot = 0; Slot < Slots; ++Slot)
    Bits |= unsigned{Slope[Slot] != 0} << Slot;
  return Bits;
}

Trends::Trends(const Function &F, const LoopInfo &Loops)
    : Loops(Loops), Layout(F.getParent()->getDataLayout()) {
  if (Loops.empty())
    return;
  for (const BasicBlock *Block : ReversePostOrderTraversal<const Function *>(&F)) {
    Order.try_emplace(Block, Order.size());
    for (const Instruction &I : *Block) {
      if (!I.getType()->isIntOrPtrTy())
        continue;
      Trend T = derive(I);
      T = isBounded(T) ? T : opaque(I, false);
      Known[&I] = T;
    }
  }
}

Trend Trends::unknown(const Value &V) {
  Trend T;
  ++Unknowns;
  if (V.getType()->isPointerTy())
    T.Base = Unknowns;
  else // Far from each other, so that two parameters are not taken for neighbours.
    T.At = 1009 + 101 * (Unknowns % 31);
  return T;
}

Trend Trends::of(const Value *V, const Instruction &User) {
  Trend T;
  if (const auto *Number = dyn_cast<ConstantInt>(V)) {
    T.At = static_cast<double>(Number->getValue().sextOrTrunc(64).getSExtValue());
    return T;
  }
  const auto *I = dyn_cast<Instruction>(V);
  if (auto Found = Known.find(V); Found != Known.end()) {
    T = Found->second;
  } else if (I) { // A vector or a floating-point value.
    const Loop *L = Loops.getLoopFor(I->getParent());
    T.DataDepth = L ? L->getLoopDepth() : 0;
    T.Erratic = (1U << std::min(T.DataDepth, Trend::Slots)) - 1;
  } else {
    T = isa<GEPOperator>(V) && V->getType()->isPointerTy() ? address(*cast<GEPOperator>(V), User)
                                                           : unknown(*V);
    Known[V] = T;
  }
  const Loop *Own = I ? Loops.getLoopFor(I->getParent()) : nullptr;
  const Loop *Common = Own;
  while (Common && !Common->contains(&User))
    Common = Common->getParentLoop();
  if (Common != Own) {
    unsigned Depth = Common ? Common->getLoopDepth() : 0;
    unsigned Kept = std::min(Depth, Trend::Slots);
    std::fill(T.Slope.begin() + Kept, T.Slope.end(), 0);
    T.Erratic &= (1U << Kept) - 1;
    T.DataDepth = std::min(T.DataDepth, Depth);
  }
  return T;
}

Trend Trends::opaque(const Instruction &I, bool IsData) {
  Trend T = unknown(I);
  for (const Value *Operand : I.operands()) {
    Trend From = of(Operand, I);
    T.Erratic |= From.moving();
    T.DataDepth = std::max(T.DataDepth, From.DataDepth);
  }
  if (IsData)
    T.DataDepth = Loops.getLoopDepth(I.getParent());
  return T;
}

Trend Trends::derive(const Instruction &I) {
  const Loop *L = Loops.getLoopFor(I.getParent());
  if (const auto *Phi = dyn_cast<PHINode>(&I))
    return L && L->getHeader() == I.getParent() ? counter(*Phi, *L) : merged(*Phi);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&I))
    return arithmetic(*Binary);
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return loaded(*Load);
  if (isa<GetElementPtrInst>(I))
    return address(I, I);
  if (isa<ZExtInst, SExtInst, TruncInst, FreezeInst, PtrToIntInst, AddrSpaceCastInst>(I))
    return of(I.getOperand(0), I);
  if (const auto *Extreme = dyn_cast<MinMaxIntrinsic>(&I)) {
    Trend A = of(Extreme->getLHS(), I);
    Trend B = of(Extreme->getRHS(), I);
    bool Least = ICmpInst::isLT(Extreme->getPredicate());
    // A constant below is a guard, and one above is a tile's size.
    bool TakesB = isa<Constant>(Extreme->getRHS()) ? Least : (B.At < A.At) == Least;
    return TakesB ? sum(B, A, 0) : sum(A, B, 0);
  }
  Trend T = opaque(I, I.mayReadOrWriteMemory());
  if (L && I.mayWriteToMemory())
    T.Erratic = (2U << Trend::slotOf(*L)) - 1;
  return T;
}

Trend Trends::loaded(const LoadInst &Load) {
  Trend From = of(Load.getPointerOperand(), Load);
  Trend T = opaque(Load, true);
  const Trend &First = Contents.try_emplace({From.Base, From.At}, T).first->second;
  if ((First.Base == 0) == (T.Base == 0)) {
    T.At = First.At;
    T.Base = First.Base;
  }
  return T;
}

Trend Trends::arithmetic(const BinaryOperator &I) {
  Trend A = of(I.getOperand(0), I);
  Trend B = of(I.getOperand(1), I);
  const auto *Number = dyn_cast<ConstantInt>(I.getOperand(1));
  bool Shifts = Number && B.At >= 0 && B.At < 64;
  switch (I.getType()->isIntegerTy(1) ? Instruction::BinaryOpsEnd : I.getOpcode()) {
  case Instruction::Add:
    return sum(A, B, 1);
  case Instruction::Sub:
    return sum(A, B, -1);
  case Instruction::Mul: {
    Trend T = sum(sum({}, A, B.At), B, A.At);
    T.At = A.At * B.At;
    T.Erratic |= A.moving() & B.moving();
    return T;
  }
  case Instruction::Shl:
    return Shifts ? sum({}, A, std::exp2(B.At)) : opaque(I, false);
  case Instruction::AShr:
  case Instruction::LShr:
    return Shifts ? sum({}, A, std::exp2(-B.At)) : opaque(I, false);
  case Instruction::SDiv:
  case Instruction::UDiv:
    return Number && B.At != 0 ? sum({}, A, 1 / B.At) : opaque(I, false);
  case Instruction::Or:
    return cast<PossiblyDisjointInst>(I).isDisjoint() ? sum(A, B, 1) : opaque(I, false);
  case Instruction::Xor:
    return Number && Number->isMinusOne() ? sum(B, A, -1) : opaque(I, false);
  case Instruction::And:
    // A wide mask rounds down or extends.
    if (Number && Number->getValue().popcount() >= 20)
      return A;
    return Number ? remainder(I, A, B.At + 1) : opaque(I, false);
  case Instruction::SRem:
  case Instruction::URem:
    return Number ? remainder(I, A, B.At) : opaque(I, false);
  default:
    return opaque(I, false);
  }
}

/// A small one in an outer loop, such as a row's parity, only nudges the inner loop's start.
Trend Trends::remainder(const Instruction &I, const Trend &Whole, double Divisor) {
  const Loop *L = Loops.getLoopFor(I.getParent());
  if (Divisor < 2 || Divisor > 8 || Whole.Erratic || (L && L->isInnermost() && Whole.movesIn(*L)))
    return opaque(I, false);
  Trend T = sum({}, Whole, 0);
  T.At = std::fmod(Whole.At, Divisor);
  return T;
}

Trend Trends::address(const User &Gep, const Instruction &User) {
  Trend T = of(Gep.getOperand(0), User);
  for (auto Index = gep_type_begin(Gep); Index != gep_type_end(Gep); ++Index) {
    Trend Subscript = of(Index.getOperand(), User);
    if (StructType *Record = Index.getStructTypeOrNull()) {
      auto Field = static_cast<unsigned>(Subscript.At);
      T.At += bytes(Layout.getStructLayout(Record)->getElementOffset(Field));
    } else {
      T = sum(T, Subscript, bytes(Index.getSequentialElementStride(Layout)));
    }
  }
  return T;
}

/// How far V is ahead of the phi, if that is the same in every iteration.
std::optional<double> Trends::advance(const Value *V, const PHINode &Phi, unsigned &Fuel) {
  if (V == &Phi)
    return 0;
  const Loop &L = *Loops.getLoopFor(Phi.getParent());
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Loops.getLoopFor(I->getParent()) != &L || Fuel == 0)
    return std::nullopt;
  --Fuel;
  if (isa<PHINode>(I) && I->getParent() != L.getHeader()) {
    std::optional<double> First = advance(I->getOperand(0), Phi, Fuel);
    auto Agrees = [&](const Value *Other) { return advance(Other, Phi, Fuel) == First; };
    return First && all_of(drop_begin(I->operands()), Agrees) ? First : std::nullopt;
  }
  if (isa<ZExtInst, SExtInst, TruncInst, FreezeInst>(I))
    return advance(I->getOperand(0), Phi, Fuel);
  const auto *Or = dyn_cast<PossiblyDisjointInst>(I);
  bool Adds = I->getOpcode() == Instruction::Add || (Or && Or->isDisjoint());
  bool Indexes = isa<GetElementPtrInst>(I);
  if (!Adds && !Indexes && I->getOpcode() != Instruction::Sub)
    return std::nullopt;
  unsigned Chain = Adds && L.isLoopInvariant(I->getOperand(0)) ? 1 : 0;
  for (const Use &Operand : I->operands())
    if (Operand.getOperandNo() != Chain && !L.isLoopInvariant(Operand))
      return std::nullopt;
  std::optional<double> Before = advance(I->getOperand(Chain), Phi, Fuel);
  if (!Before)
    return std::nullopt;
  return *Before + (Indexes ? address(*I, *I).At - of(I->getOperand(0), *I).At
                            : (Adds ? 1 : -1) * of(I->getOperand(1 - Chain), *I).At);
}

Trend Trends::counter(const PHINode &Phi, const Loop &L) {
  Trend T = merged(Phi);
  std::optional<double> Step;
  unsigned Fuel = 64;
  for (const Use &Next : Phi.incoming_values()) {
    if (!L.contains(Phi.getIncomingBlock(Next)))
      continue;
    std::optional<double> Ahead = advance(Next, Phi, Fuel);
    if (!Ahead || (Step && Step != Ahead)) {
      Step.reset();
      break;
    }
    Step = Ahead;
  }
  if (Step) {
    Steps[&Phi] = *Step;
    T.At += *Step;
    T.Slope[Trend::slotOf(L)] = *Step;
  } else {
    T.At += unknown(Phi).At;
    T.Erratic |= 1U << Trend::slotOf(L);
    T.DataDepth = L.getLoopDepth();
  }
  return T;
}

/// The earliest way in is the one that skips a vector loop or a prologue, so a loop that resumes
/// after one starts where the source's did.
Trend Trends::merged(const PHINode &Phi) {
  auto Place = [&](const BasicBlock *Block) {
    auto Found = Order.find(Block);
    return Found == Order.end() ? ~0U : Found->second;
  };
  const auto *Earliest = std::min_element(Phi.block_begin(), Phi.block_end(),
                                          [&](auto *A, auto *B) { return Place(A) < Place(B); });
  Trend T = of(Phi.getIncomingValue(Earliest - Phi.block_begin()), Phi);
  const Loop *L = Loops.getLoopFor(Phi.getParent());
  auto Differs = [&](const Value *V) {
    Trend Other = of(V, Phi);
    return Other.At != T.At || Other.Base != T.Base;
  };
  if (L && L->isInnermost() && L->getHeader() != Phi.getParent() &&
      any_of(Phi.incoming_values(), Differs)) {
    T.Erratic |= 1U << Trend::slotOf(*L);
    T.DataDepth = L->getLoopDepth();
  }
  return T;
}

double Trends::leastStep(const Loop &L) const {
  double Least = 0;
  for (const PHINode &Phi : L.getHeader()->phis()) {
    double Step = Phi.getType()->isIntegerTy() ? std::abs(Steps.lookup(&Phi)) : 0;
    if (Step > 0 && (Least == 0 || Step < Least))
      Least = Step;
  }
  return Least;
}

double Trends::growth(const Loop &Inner, const Loop &Outer) {
  const ICmpInst *Test = Inner.getLatchCmpInst();
  if (!Test)
    return 0;
  Trend Left = of(Test->getOperand(0), *Test);
  Trend Gap = sum(Left, of(Test->getOperand(1), *Test), -1);
  double Step = Gap.Slope[Trend::slotOf(Inner)];
  return Step == 0 ? 0 : -Gap.Slope[Trend::slotOf(Outer)] / Step;
}

} // namespace milestone::features
