#include "native/features/Recurrences.h"

#include "native/features/Operations.h"

#include <cmath>

using namespace llvm;

namespace milestone::features {
namespace {

/// Each costs a walk over the loop.
constexpr size_t MostLinks = 24;
constexpr size_t MostAccesses = 128;

/// The value of one of To comes back as From's, so many iterations later.
struct Link {
  const Instruction *From;
  SmallVector<const Value *, 2> To;
  double Iterations;
  double Elements;
};

struct Path {
  double Cycles;
  bool Chases;
};

/// Those of a desktop core. The target's own table has most at 1.
double latencyOf(const Instruction &I, unsigned Operand) {
  switch (operationOf(I)) {
  case Operation::Free:
  case Operation::Store:
    return 0;
  case Operation::Load:
    return 5;
  case Operation::Multiply:
    return 3;
  case Operation::Float:
    return Operand < 2 ? 4 * flopsOf(I) : 4;
  case Operation::Convert:
    return 4;
  case Operation::Divide:
    return 16;
  case Operation::Call:
    return 20;
  default:
    return 1;
  }
}

bool isVectorCounter(const PHINode &Phi, const Value *Next) {
  const auto *Add = dyn_cast<BinaryOperator>(Next);
  return Phi.getType()->isVectorTy() && Add && Add->getOpcode() == Instruction::Add &&
         Add->getOperand(0) == &Phi && isa<Constant>(Add->getOperand(1));
}

/// Links each load to the last store that wrote its element. Those of the same iteration go to
/// Forwards.
void linkMemory(const Traffic &Memory, std::vector<Link> &Links,
                DenseMap<const Value *, const Value *> &Forwards) {
  const Loop &L = *Memory.Nest[0];
  ArrayRef<Access> Accesses = ArrayRef(Memory.Accesses).take_front(MostAccesses);
  for (const Access &Load : Accesses) {
    if (Load.Writes || Load.Address.isErraticIn(L))
      continue;
    double Step = Load.Address.Slope[Trend::slotOf(L)];
    std::optional<Link> Nearest;
    for (const Access &Store : Accesses) {
      if (!Store.Writes || Store.Address.Base != Load.Address.Base ||
          Store.Address.Slope != Load.Address.Slope)
        continue;
      double Gap = Store.Address.At - Load.Address.At;
      double Back = Step != 0 ? Gap / Step : (Gap == 0 ? 1 : 0);
      if (Gap == 0 && &Store < &Load)
        Forwards[Load.I] = Store.I;
      else if (Nearest && Back == Nearest->Iterations)
        Nearest->To.push_back(Store.I);
      else if (Back >= 1 && Back == std::floor(Back) && Back < (Nearest ? Nearest->Iterations : 32))
        Nearest = {Load.I, {Store.I}, Back, Step != 0 ? Back * Memory.Elements : 1};
    }
    if (Nearest && !Forwards.contains(Load.I))
      Links.push_back(*Nearest);
  }
}

/// The slowest path from the start to each instruction that depends on it.
DenseMap<const Value *, Path> pathsFrom(const Instruction &Start, const Loop &L,
                                        ArrayRef<const Instruction *> Body,
                                        const DenseMap<const Value *, const Value *> &Forwards) {
  DenseMap<const Value *, Path> Paths{{&Start, {latencyOf(Start, 0), false}}};
  for (const Instruction *I : Body) {
    if (I == &Start || (isa<PHINode>(I) && I->getParent() == L.getHeader()))
      continue;
    auto Extend = [&](const Value *From, unsigned Operand, bool IsAddress) {
      auto Found = Paths.find(From);
      if (Found == Paths.end())
        return;
      Path Longer{Found->second.Cycles + latencyOf(*I, Operand), Found->second.Chases || IsAddress};
      Path &Known = Paths.try_emplace(I, Longer).first->second;
      Known = {std::max(Known.Cycles, Longer.Cycles), Known.Chases || Longer.Chases};
    };
    for (const Use &Operand : I->operands())
      Extend(Operand, Operand.getOperandNo(), isa<LoadInst>(I));
    if (const Value *Store = Forwards.lookup(I))
      Extend(Store, 0, false);
  }
  return Paths;
}

} // namespace

Recurrences::Recurrences(Subject &S, const Traffic &Memory, ArrayRef<const Instruction *> Body) {
  const Loop &L = *Memory.Nest[0];
  std::vector<Link> Links;
  for (const PHINode &Phi : L.getHeader()->phis()) {
    const auto *Latch = find_if(Phi.blocks(), [&](BasicBlock *From) { return L.contains(From); });
    const Value *Next = Phi.getIncomingValueForBlock(*Latch);
    if (!S.Values.isCounter(Phi) && !isVectorCounter(Phi, Next))
      Links.push_back({&Phi, {Next}, 1, 0});
  }
  DenseMap<const Value *, const Value *> Forwards;
  linkMemory(Memory, Links, Forwards);
  for (const Link &Each : ArrayRef(Links).take_front(MostLinks)) {
    DenseMap<const Value *, Path> Paths = pathsFrom(*Each.From, L, Body, Forwards);
    const Path *Round = nullptr;
    for (const Value *End : Each.To)
      if (auto Found = Paths.find(End);
          Found != Paths.end() && (!Round || Found->second.Cycles > Round->Cycles))
        Round = &Found->second;
    if (!Round) {
      Forwarded += isa<PHINode>(Each.From);
      continue;
    }
    Latency = std::max(Latency, Round->Cycles / Each.Iterations);
    if (Each.Elements > 0)
      Distance = ThroughMemory++ ? std::min(Distance, Each.Elements) : Each.Elements;
    auto IsStored = [&](bool Moving) {
      return any_of(Memory.Accesses, [&](const Access &A) {
        return A.Writes && A.Address.movesIn(L) == Moving && Paths.contains(A.I->getOperand(0));
      });
    };
    if (Round->Chases) {
      ++Chases;
    } else if (IsStored(true)) {
      ++Scans;
    } else {
      ++(Each.From->getType()->isFPOrFPVectorTy() ? FloatReductions : IntegerReductions);
      StoredReductions += IsStored(false);
    }
  }
}

} // namespace milestone::features
