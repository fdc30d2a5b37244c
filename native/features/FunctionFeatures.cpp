#include "native/features/InlineCosts.h"
#include "native/features/Operations.h"
#include "native/features/Subject.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace milestone::features {

/// Largest first; ties stay in the order of their coming.
template <typename Item> using Ranking = std::multimap<double, Item, std::greater<>>;

static double costOf(const TargetTransformInfo &Target, const Instruction &I) {
  if (I.isDebugOrPseudoInst())
    return 0;
  // The target takes a branch for free, and a loop that is unrolled saves just that.
  if (operationOf(I) == Operation::Branch)
    return 1;
  InstructionCost Cost = Target.getInstructionCost(&I, TargetTransformInfo::TCK_RecipThroughput);
  return static_cast<double>(std::max<int64_t>(0, Cost.getValue().value_or(1)));
}

/// The instruction is in the way of a polyhedral model of the loops up to this depth.
static unsigned barrierOf(Subject &S, const Instruction &I, const Loop &L) {
  if (I.isVolatile() || I.isAtomic() || isa<SwitchInst>(I) ||
      (isa<CallBase>(I) && operationOf(I) == Operation::Call && I.mayReadOrWriteMemory() &&
       !isa<MemIntrinsic>(I)))
    return L.getLoopDepth();
  if (const Value *Address = addressOf(I)) {
    Trend T = S.Values.of(Address, I);
    return std::max<unsigned>(T.DataDepth, bit_width(T.Erratic));
  }
  bool Leaves = operationOf(I) == Operation::Branch && L.isLoopExiting(I.getParent());
  return Leaves ? S.Values.of(I.getOperand(0), I).DataDepth : 0;
}

Subject::Subject(Function &F, FunctionAnalysisManager &Analyses)
    : F(F), Analyses(Analyses), Loops(Analyses.getResult<LoopAnalysis>(F)),
      Target(Analyses.getResult<TargetIRAnalysis>(F)), Expected(F, Analyses), Values(F, Loops) {
  constexpr size_t MostHot = 12;
  constexpr double LeastShare = 0.01;
  DenseMap<const Loop *, unsigned> Barriers;
  for (const BasicBlock &Block : F) {
    const Loop *L = Loops.getLoopFor(&Block);
    double Cost = 0;
    for (const Instruction &I : Block) {
      Cost += costOf(Target, I);
      if (L)
        Barriers[L] = std::max(Barriers.lookup(L), barrierOf(*this, I, *L));
    }
    Work += Cost * Expected.count(Block);
    LoopWork[L] += Cost * Expected.count(Block);
  }
  SmallVector<Loop *, 4> All = Loops.getLoopsInPreorder();
  for (const Loop *L : reverse(All)) {
    double Inside = LoopWork.lookup(L);
    unsigned Barrier = Barriers.lookup(L);
    if (Barrier < L->getLoopDepth())
      Affine.insert(L);
    if (const Loop *Parent = L->getParentLoop()) {
      LoopWork[Parent] += Inside;
      Barriers[Parent] = std::max(Barriers.lookup(Parent), Barrier);
    }
  }
  Ranking<Loop *> Innermost;
  for (Loop *L : All)
    if (L->isInnermost())
      Innermost.emplace(LoopWork.lookup(L), L);
  for (auto [Own, L] : Innermost)
    if (Hot.size() < MostHot && Own >= LeastShare * Innermost.begin()->first)
      Hot.push_back(L);
}

bool checksOverlap(Subject &S, const Instruction &I) {
  const auto *Test = dyn_cast<ICmpInst>(&I);
  if (!Test || !Test->isUnsigned() || S.Loops.empty())
    return false;
  if (const auto *Gap = dyn_cast<BinaryOperator>(Test->getOperand(0));
      Gap && isa<Constant>(Test->getOperand(1)))
    return S.Values.of(Gap, I).Base != 0;
  unsigned First = S.Values.of(Test->getOperand(0), I).Base;
  unsigned Second = S.Values.of(Test->getOperand(1), I).Base;
  return First && Second && First != Second;
}

static void addMix(Subject &S, Row &R) {
  std::map<Operation, double> Counts;
  double All = 0;
  double Vectors = 0;
  double ScalarFlops = 0;
  double VectorFlops = 0;
  double Checks = 0;
  double Depths = 0;
  for (const BasicBlock &Block : S.F) {
    double Count = S.Expected.count(Block);
    unsigned Depth = S.Loops.getLoopDepth(&Block);
    for (const Instruction &I : Block) {
      Operation What = operationOf(I);
      if (What == Operation::Free)
        continue;
      All += Count;
      Counts[What] += Count;
      Depths += Count * Depth;
      Vectors += lanesOf(I) > 1 ? Count : 0;
      (lanesOf(I) > 1 ? VectorFlops : ScalarFlops) += Count * flopsOf(I);
      Checks += checksOverlap(S, I);
    }
  }
  R.add("run_instructions", All);
  R.add("run_depth", ratio(Depths, All));
  R.add("run_loads", percent(Counts[Operation::Load], All));
  R.add("run_stores", percent(Counts[Operation::Store], All));
  R.add("run_integer", percent(Counts[Operation::Integer] + Counts[Operation::Multiply], All));
  R.add("run_scalar_flops", percent(ScalarFlops, All));
  R.add("run_vector_flops", percent(VectorFlops, All));
  R.add("run_vector", percent(Vectors, All));
  R.add("run_divides", percent(Counts[Operation::Divide], All));
  R.add("run_selects", percent(Counts[Operation::Select], All));
  R.add("run_shuffles", percent(Counts[Operation::Shuffle], All));
  R.add("run_branches", percent(Counts[Operation::Branch], All));
  R.add("run_calls", percent(Counts[Operation::Call], All));
  R.add("overlap_checks", Checks);
}

Row runFeatures(Subject &S, ArrayRef<Row> HotLoops) {
  auto Total = [&](function_ref<double(const Row &)> PerElement) {
    double Sum = 0;
    for (auto [L, Features] : zip(S.Hot, HotLoops))
      Sum += S.Expected.count(*L->getHeader()) * Features["elements"] * PerElement(Features);
    return Sum;
  };
  auto Mean = [&](function_ref<double(const Row &)> Of) {
    double Sum = 0;
    for (const Row &Features : HotLoops)
      Sum += Features["work_share"] / 100 * Of(Features);
    return Sum;
  };
  auto MeanOf = [&](StringRef Name) { return Mean([&](const Row &L) { return L[Name]; }); };
  auto ShareWith = [&](StringRef Name) {
    return 100 * Mean([&](const Row &L) { return L[Name] > 0; });
  };
  double Stalls =
      Total([](const Row &L) { return std::max(0.0, L["latency"] - L["cost"] / IssueWidth); });
  double Cycles = S.Work / IssueWidth + Stalls;
  Row R;
  R.add("work", S.Work);
  R.add("run_cycles", Cycles);
  addMix(S, R);
  R.add("run_stalls", percent(Stalls, Cycles));
  R.add("run_lines", percent(Total([](const Row &L) { return L["lines_0"]; }), Cycles));
  R.add("run_row_accesses",
        percent(Total([](const Row &L) { return L["row_loads_0"] + L["row_stores_0"]; }), Cycles));
  R.add("run_irregular_accesses", percent(Total([](const Row &L) {
                                            return L["irregular_loads_0"] + L["irregular_stores_0"];
                                          }),
                                          Cycles));
  R.add("run_invariant_accesses", percent(Total([](const Row &L) {
                                            return L["invariant_loads_0"] + L["invariant_stores_0"];
                                          }),
                                          Cycles));
  R.add("hot_loops", HotLoops.size());
  R.add("in_hot_loops", ShareWith("depth"));
  R.add("in_vector_loops", ShareWith("vectorised"));
  R.add("in_unrolled_loops", ShareWith("unrolled"));
  R.add("in_affine_nests", 100 * Mean([](const Row &L) { return L["affine_depth"] > 1; }));
  R.add("in_time_loops", ShareWith("time_loop"));
  R.add("in_triangles", ShareWith("triangular_levels"));
  R.add("in_stencils", ShareWith("stencil_rows"));
  R.add("in_float_reductions", ShareWith("float_reductions"));
  R.add("in_stored_reductions", ShareWith("stored_reductions"));
  R.add("in_scans", ShareWith("scans"));
  R.add("in_counter_tests", ShareWith("counter_tests"));
  R.add("in_unchecked_overlap",
        100 * Mean([](const Row &L) { return L["may_overlap"] > 0 && L["overlap_checked"] == 0; }));
  R.add("in_missed_vectors", ShareWith("missed_vector"));
  R.add("in_outer_vectors", ShareWith("outer_vector"));
  R.add("mean_interchange_gain", MeanOf("interchange_gain"));
  R.add("mean_latency_bound", MeanOf("latency_bound"));
  R.add("mean_shared", Mean([](const Row &L) { return std::max(L["shared_1"], L["shared_2"]); }));
  R.add("vector_register_bits",
        S.Target.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector).getFixedValue());
  return R;
}

Row inlineFeatures(Subject &S, const DenseMap<const Function *, unsigned> &Sizes) {
  // The analysis walks the whole callee, so all sites together would take quadratic time.
  constexpr int MostSites = 4;
  constexpr unsigned LargestCallee = 300;
  Ranking<CallBase *> Sites;
  for (Instruction &I : instructions(S.F))
    if (auto *Call = dyn_cast<CallBase>(&I)) {
      unsigned Size = Sizes.lookup(Call->getCalledFunction());
      if (Size > 0 && Size <= LargestCallee)
        Sites.emplace(S.Expected.count(*I.getParent()), Call);
    }
  auto Assumptions = [&](Function &F) -> AssumptionCache & {
    return S.Analyses.getResult<AssumptionAnalysis>(F);
  };
  std::array<double, std::size(InlineCostColumns)> Sums{};
  double Weights = 0;
  auto End = std::next(Sites.begin(), std::min(static_cast<int>(Sites.size()), MostSites));
  for (auto [Count, Call] : make_range(Sites.begin(), End)) {
    auto &CalleeTarget = S.Analyses.getResult<TargetIRAnalysis>(*Call->getCalledFunction());
    if (auto Costs = getInliningCostFeatures(*Call, CalleeTarget, Assumptions)) {
      Weights += Count;
      for (auto [Sum, Column] : zip(Sums, InlineCostColumns))
        Sum += Count * (*Costs)[static_cast<size_t>(Column.second)];
    }
  }
  Row R;
  R.add("inline_sites", Sites.size());
  for (auto [Sum, Column] : zip(Sums, InlineCostColumns))
    R.add(Column.first, ratio(Sum, Weights));
  return R;
}

} // namespace milestone::features
