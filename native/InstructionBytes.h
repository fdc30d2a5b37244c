// The length of a machine instruction, once it has its registers.
#pragma once

#include "llvm/CodeGen/MachineInstr.h"

namespace milestone {

/// LLVM knows it for Thumb. For x86-64 it is an estimate, from the opcode's name and the operands.
unsigned instructionBytes(const llvm::MachineInstr &MI);

} // namespace milestone
