// llvm-mca's view of machine instructions, from the library that llvm-mca itself is built on.
#pragma once

#include "llvm/CodeGen/MachineBasicBlock.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MCA/InstrBuilder.h"

#include <unordered_map>

namespace milestone {

/// An instruction that the model does not describe, such as a call or inline assembly, costs a
/// fixed amount and waits for nothing. As in llvm-mca, every load hits and no store delays one.
class Throughput {
public:
  using Path = llvm::ArrayRef<const llvm::MachineBasicBlock *>;

  /// The function's subtarget must have a scheduling model, and outlive this.
  explicit Throughput(const llvm::MachineFunction &MF);

  /// The cycles for which a block holds the busiest unit: llvm-mca's block throughput.
  double bound(const llvm::MachineBasicBlock &Block);
  /// The cycles of one iteration of a loop that keeps to the path, by simulation. It is 0 where
  /// that would cost too much, or where a call leaves open what depends on what.
  double steadyState(Path Blocks);

private:
  using Simulated = std::unique_ptr<llvm::mca::Instruction>;

  Simulated describe(const llvm::MachineInstr &MI);
  double simulate(llvm::ArrayRef<Simulated> Body) const;

  const llvm::MCSubtargetInfo &Target;
  const llvm::MCInstrInfo &Instructions;
  const llvm::MCRegisterInfo &Registers;
  std::unique_ptr<llvm::MCInstrAnalysis> Idioms;
  llvm::mca::InstrumentManager Instruments;
  llvm::mca::InstrBuilder Builder;
  llvm::SmallVector<uint64_t> UnitMasks;
  /// By a hash of the instructions.
  std::unordered_map<size_t, double> KnownLoops;
};

} // namespace milestone
