#include "native/features/Operations.h"
#include "native/features/Recurrences.h"

#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace milestone::features {
namespace {

using Instructions = ArrayRef<const Instruction *>;

bool involvesOverlapCheck(Subject &S, const Value *Condition, unsigned &Fuel) {
  const auto *I = dyn_cast<Instruction>(Condition);
  if (!I || !I->getType()->isIntegerTy(1) || Fuel == 0)
    return false;
  --Fuel;
  return checksOverlap(S, *I) || any_of(I->operands(), [&](const Value *Operand) {
           return involvesOverlapCheck(S, Operand, Fuel);
         });
}

bool isBehindOverlapCheck(Subject &S, const Loop &L) {
  const DomTreeNode *Node = S.Analyses.getResult<DominatorTreeAnalysis>(S.F)[L.getHeader()];
  for (unsigned Up = 0; Up < 4 && (Node = Node->getIDom()); ++Up) {
    const auto *Branch = dyn_cast<BranchInst>(Node->getBlock()->getTerminator());
    unsigned Fuel = 16;
    if (Branch && Branch->isConditional() && involvesOverlapCheck(S, Branch->getCondition(), Fuel))
      return true;
  }
  return false;
}

void addNest(Subject &S, const Traffic &Memory, Row &R) {
  const Loop &L = *Memory.Nest[0];
  const Loop *Outermost = L.getOutermostLoop();
  unsigned AffineDepth = 0;
  unsigned Idle = 0;
  unsigned Triangular = 0;
  unsigned Fixed = 0;
  bool Repeats = false;
  ScalarEvolution &Evolution = S.Analyses.getResult<ScalarEvolutionAnalysis>(S.F);
  const Loop *Round = &L;
  for (unsigned Level = 0; Round && Level < Trend::Slots; ++Level, Round = Round->getParentLoop()) {
    AffineDepth += AffineDepth == Level && S.Affine.contains(Round);
    Repeats = Level > 0 && !Memory.Accesses.empty() &&
              none_of(Memory.Accesses, [&](const Access &A) { return A.Address.movesIn(*Round); });
    Idle += Repeats;
    Fixed += Evolution.getSmallConstantTripCount(Round) > 0;
    bool Grows = false;
    for (const Loop *Inner : ArrayRef(Memory.Nest).take_front(Level))
      Grows |= S.Values.growth(*Inner, *Round) != 0;
    Triangular += Grows;
  }
  auto Trips = [&](unsigned Level) {
    return Level < Memory.Nest.size() ? S.Expected.trips(*Memory.Nest[Level]) : 0;
  };
  auto StoresIn = [&](unsigned Level) {
    unsigned Stores = 0;
    if (Level < Memory.Nest.size())
      for (const BasicBlock *Block : Memory.Nest[Level]->getBlocks().take_front(256))
        if (S.Loops.getLoopFor(Block) == Memory.Nest[Level] &&
            S.Expected.count(*Block) >= 0.3 * S.Expected.count(*Memory.Nest[Level]->getHeader()))
          Stores += count_if(*Block, [](const Instruction &I) { return isa<StoreInst>(I); });
    return Stores;
  };
  auto Beside = [&](const Loop *Within) {
    return count_if(S.Hot, [&](const Loop *Other) {
      return Other != &L && Within && Within->contains(Other) &&
             S.LoopWork.lookup(Other) > 0.1 * S.LoopWork.lookup(&L);
    });
  };
  R.add("work_share", percent(S.LoopWork.lookup(&L), S.Work));
  R.add("depth", L.getLoopDepth());
  R.add("affine_depth", AffineDepth);
  R.add("affine_nest", L.getParentLoop() && S.Affine.contains(Outermost));
  R.add("idle_levels", Idle);
  R.add("time_loop", Repeats);
  R.add("triangular_levels", Triangular);
  R.add("constant_trip_levels", Fixed);
  R.add("trips_0", Trips(0) * Memory.Elements);
  R.add("trips_1", Trips(1));
  R.add("trips_2", Trips(2));
  R.add("sibling_loops", Beside(L.getParentLoop()));
  R.add("nest_loops", Beside(Outermost));
  R.add("stores_between_1", StoresIn(1));
  R.add("stores_between_2", StoresIn(2));
}

void addShape(Subject &S, const Traffic &Memory, Instructions Body, Row &R) {
  const Loop &L = *Memory.Nest[0];
  SmallPtrSet<const Value *, 16> Held;
  for (const Instruction *I : Body) {
    if (isa<PHINode>(I) && I->getParent() == L.getHeader())
      Held.insert(I);
    else
      for (const Value *Operand : I->operands())
        if (isa<Instruction, Argument, ConstantFP, ConstantDataVector>(Operand) &&
            L.isLoopInvariant(Operand))
          Held.insert(Operand);
  }
  unsigned Wide = count_if(Held, [](const Value *V) {
    return V->getType()->isVectorTy() || V->getType()->isFloatingPointTy();
  });
  auto Registers = [&](bool Vector) {
    return S.Target.getNumberOfRegisters(S.Target.getRegisterClassForType(Vector));
  };
  R.add("vector_lanes", Memory.Lanes);
  R.add("elements", Memory.Elements);
  R.add("vectorised", Memory.Lanes > 1 && Memory.Elements > 1);
  R.add("unrolled", std::max(0.0, Memory.Elements / Memory.Lanes - 1));
  R.add("overlap_checked", isBehindOverlapCheck(S, L));
  R.add("body_instructions", Body.size());
  R.add("body_blocks", L.getNumBlocks());
  R.add("integer_pressure", percent(Held.size() - Wide, Registers(false)));
  R.add("float_pressure", percent(Wide, Registers(true)));
}

void addOperations(Subject &S, const Traffic &Memory, Instructions Body, Row &R) {
  const Loop &L = *Memory.Nest[0];
  std::map<Operation, double> Counts;
  double Flops = 0;
  double DataBranches = 0;
  double CounterTests = 0;
  double InvariantTests = 0;
  unsigned Exits = 0;
  double Iterations = S.Expected.count(*L.getHeader());
  for (const Instruction *I : Body) {
    double Share =
        (Iterations > 0 ? S.Expected.count(*I->getParent()) / Iterations : 1) / Memory.Elements;
    Operation What = operationOf(*I);
    Counts[What] += Share * (What == Operation::Shuffle ? 1 : lanesOf(*I));
    Flops += Share * flopsOf(*I) * lanesOf(*I);
    bool Leaves = I->isTerminator() && L.isLoopExiting(I->getParent());
    Exits += Leaves;
    if (!isa<SelectInst>(I) && (What != Operation::Branch || Leaves))
      continue;
    Trend Test = S.Values.of(I->getOperand(0), *I);
    if (Test.DataDepth >= L.getLoopDepth())
      DataBranches += What == Operation::Branch ? Share : 0;
    else
      (Test.movesIn(L) ? CounterTests : InvariantTests) += Share;
  }
  R.add("flops", Flops);
  R.add("integer_operations", Counts[Operation::Integer]);
  R.add("multiplies", Counts[Operation::Multiply]);
  R.add("divides", Counts[Operation::Divide]);
  R.add("conversions", Counts[Operation::Convert]);
  R.add("selects", Counts[Operation::Select]);
  R.add("shuffles", Counts[Operation::Shuffle]);
  R.add("calls", Counts[Operation::Call]);
  R.add("data_branches", DataBranches);
  R.add("counter_tests", CounterTests);
  R.add("invariant_tests", InvariantTests);
  R.add("exits", Exits);
}

void addChains(Subject &S, const Traffic &Memory, Instructions Body, Row &R) {
  const Loop &L = *Memory.Nest[0];
  Recurrences Chains(S, Memory, Body);
  double Cost = ratio(S.LoopWork.lookup(&L), S.Expected.count(*L.getHeader()));
  R.add("float_reductions", Chains.FloatReductions);
  R.add("integer_reductions", Chains.IntegerReductions);
  R.add("stored_reductions", Chains.StoredReductions);
  R.add("scans", Chains.Scans);
  R.add("chases", Chains.Chases);
  R.add("memory_recurrences", Chains.ThroughMemory);
  R.add("recurrence_distance", Chains.Distance);
  R.add("forwarded_values", Chains.Forwarded);
  R.add("cost", Cost / Memory.Elements);
  R.add("latency", Chains.Latency / Memory.Elements);
  R.add("latency_bound", ratio(Chains.Latency, Cost / IssueWidth));
}

/// What the other columns say together, which a model would need many examples to find.
void addProspects(const Traffic &Memory, Row &R) {
  auto IsContiguous = [&](unsigned Level) {
    auto IsUnit = [&](const Access &A) { return A.Stride[Level] == A.ElementBytes; };
    return any_of(Memory.Accesses, IsUnit) && all_of(Memory.Accesses, [&](const Access &A) {
             return IsUnit(A) || (A.Stride[Level] == 0 && !A.Writes);
           });
  };
  bool IsScalar = R["vectorised"] == 0 && R["calls"] == 0 && R["exits"] == 1;
  bool Waits = R["float_reductions"] + R["scans"] + R["chases"] > 0;
  bool Outer = false;
  for (unsigned Level = 1; Level < Levels; ++Level)
    Outer |= Level < R["affine_depth"] && IsContiguous(Level);
  R.add("missed_vector", IsScalar && !Waits && IsContiguous(0));
  R.add("outer_vector", IsScalar && Outer);
}

} // namespace

Row loopFeatures(Subject &S, Loop &L) {
  LoopBlocksRPO Blocks(&L);
  Blocks.perform(&S.Loops);
  std::vector<const Instruction *> Body;
  for (const BasicBlock *Block : Blocks)
    for (const Instruction &I : Block->instructionsWithoutDebug())
      Body.push_back(&I);
  Traffic Memory(S, L, Body);
  Row R;
  addNest(S, Memory, R);
  addShape(S, Memory, Body, R);
  addOperations(S, Memory, Body, R);
  addChains(S, Memory, Body, R);
  Memory.addStrides(R);
  Memory.addLocality(R);
  Memory.addDependences(R);
  addProspects(Memory, R);
  return R;
}

} // namespace milestone::features
