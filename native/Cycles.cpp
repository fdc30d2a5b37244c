#include "native/Cycles.h"

#include "native/Expectation.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace milestone {
namespace {

using BlockFigures = DenseMap<const MachineBasicBlock *, double>;

/// A loop with less of the function's cycles than this is not worth simulating.
constexpr double NegligibleShare = 0.005;

/// Executions in one call. The blocks that one block of IR became share its count in the ratios of
/// the code generator's own frequencies.
BlockFigures countsOf(MachineFunction &MF, MachineLoopInfo &MachineLoops) {
  DominatorTree Dominators(MF.getFunction());
  LoopInfo Loops(Dominators);
  BranchProbabilityInfo Odds(MF.getFunction(), Loops, nullptr, &Dominators);
  Expectation Expected(MF.getFunction(), Loops, Odds);
  MachineBranchProbabilityInfo MachineOdds;
  MachineBlockFrequencyInfo Frequencies(MF, MachineOdds, MachineLoops);
  auto FrequencyOf = [&](const MachineBasicBlock &Block) {
    return Frequencies.getBlockFreqRelativeToEntryBlock(&Block);
  };

  DenseMap<const BasicBlock *, double> Highest;
  for (const MachineBasicBlock &Block : MF) {
    double &Frequency = Highest[Block.getBasicBlock()];
    Frequency = std::max(Frequency, FrequencyOf(Block));
  }
  BlockFigures Counts;
  for (const MachineBasicBlock &Block : MF)
    if (const BasicBlock *Source = Block.getBasicBlock(); Source && Highest[Source] > 0)
      Counts[&Block] = Expected.count(*Source) * FrequencyOf(Block) / Highest[Source];
  // A block that the code generator put on an edge runs no more often than either end.
  for (const MachineBasicBlock &Block : MF) {
    if (Counts.contains(&Block))
      continue;
    double Count = Block.isEntryBlock() ? 1 : 0;
    for (const MachineBasicBlock *From : Block.predecessors())
      Count += Counts.lookup(From);
    if (const MachineBasicBlock *To = Block.getSingleSuccessor(); Counts.contains(To))
      Count = std::min(Count, Counts[To]);
    Counts[&Block] = Count;
  }
  return Counts;
}

/// From the header, always to the busiest successor.
SmallVector<const MachineBasicBlock *> usualPath(const MachineLoop &L, const BlockFigures &Counts) {
  SmallSetVector<const MachineBasicBlock *, 8> Path;
  for (const MachineBasicBlock *Block = L.getHeader(); Block && Path.insert(Block);) {
    const MachineBasicBlock *Busiest = nullptr;
    for (const MachineBasicBlock *To : Block->successors())
      if (L.contains(To) && (!Busiest || Counts.lookup(To) > Counts.lookup(Busiest)))
        Busiest = To;
    Block = Busiest;
  }
  return {Path.begin(), Path.end()};
}

} // namespace

std::optional<double> Cycles::perCall(MachineFunction &MF) {
  if (!MF.getSubtarget().getSchedModel().hasInstrSchedModel() || MF.empty())
    return std::nullopt;
  std::unique_ptr<Throughput> &Model = Models[&MF.getSubtarget()];
  if (!Model)
    Model = std::make_unique<Throughput>(MF);
  MachineDominatorTree Dominators(MF);
  MachineLoopInfo Loops(Dominators);
  BlockFigures Counts = countsOf(MF, Loops);

  // Blocks overlap in the pipeline, so each costs its throughput and not its latency.
  BlockFigures Bounds;
  double Flowing = 0;
  for (const MachineBasicBlock &Block : MF)
    if (Counts[&Block] > 0) {
      Bounds[&Block] = Model->bound(Block);
      Flowing += Counts[&Block] * Bounds[&Block];
    }

  // An innermost loop may also wait for its own last iteration.
  double Waiting = 0;
  for (const MachineLoop *L : Loops.getLoopsInPreorder()) {
    if (!L->isInnermost())
      continue;
    SmallVector<const MachineBasicBlock *> Path = usualPath(*L, Counts);
    double Iterations = Counts[L->getHeader()];
    double Bound = 0;
    for (const MachineBasicBlock *Block : Path)
      Bound += Bounds.lookup(Block);
    if (Iterations * Bound > NegligibleShare * Flowing)
      Waiting += Iterations * std::max(0.0, Model->steadyState(Path) - Bound);
  }
  return Flowing + Waiting;
}

} // namespace milestone
