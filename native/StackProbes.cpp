#include "native/StackProbes.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace milestone {

/// The register with which the block's prologue compares the stack pointer, if it does.
static Register boundOfProbe(const MachineBasicBlock &Block) {
  for (const MachineInstr &MI : Block)
    if (MI.getFlag(MachineInstr::FrameSetup) && MI.isCompare())
      for (const MachineOperand &Operand : MI.explicit_operands())
        if (Operand.isReg() && !Block.getParent()->getRegInfo().isReserved(Operand.getReg()))
          return Operand.getReg();
  return {};
}

static bool overwritesValue(const MachineFunction &MF) {
  const TargetRegisterInfo *Target = MF.getSubtarget().getRegisterInfo();
  Register Stack = MF.getSubtarget().getTargetLowering()->getStackPointerRegisterToSaveRestore();
  for (const MachineBasicBlock &Block : MF) {
    Register Bound = boundOfProbe(Block);
    if (!Bound)
      continue;
    auto ProbesOn = [&](const MachineInstr &MI) {
      return (MI.getFlag(MachineInstr::FrameSetup) ||
              (MI.isMoveReg() && MI.modifiesRegister(Stack, Target))) &&
             MI.readsRegister(Bound, Target);
    };
    auto IsBound = [&](const auto &Live) { return Target->regsOverlap(Live.PhysReg, Bound); };
    for (const MachineBasicBlock *Next : Block.successors())
      if (none_of(*Next, ProbesOn) && any_of(Next->liveins(), IsBound))
        return true;
  }
  return false;
}

static bool losesPrologue(const MachineFunction &MF) {
  uint64_t Page = MF.getFunction().getFnAttributeAsParsedInteger("stack-probe-size", 4096);
  return MF.getFrameInfo().getMaxAlign() >= Page && MF.getFrameInfo().getStackSize() > 0 &&
         none_of(MF.front(),
                 [](const MachineInstr &MI) { return MI.getFlag(MachineInstr::FrameSetup); });
}

bool hasFaultyStackProbe(const MachineFunction &MF) {
  return MF.getTarget().getTargetTriple().isX86() &&
         MF.getFunction().hasFnAttribute("probe-stack") &&
         (overwritesValue(MF) || losesPrologue(MF));
}

} // namespace milestone
