// Exchanges the general registers that the allocator chose for others that encode in fewer bytes.
// It adds and moves no instruction, and saves no further register. LLVM's own interference check
// passes every assignment, so the result is one that the allocator might have reached itself.
#pragma once

#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/VirtRegMap.h"

namespace milestone {

/// Runs between allocation and rewriting. Effort is the number of moves tried per value.
void reassignRegisters(llvm::MachineFunction &MF, llvm::LiveIntervals &Intervals,
                       llvm::VirtRegMap &Assignment, llvm::LiveRegMatrix &Matrix, int Effort);

/// Runs before allocation, on Thumb. Confines each value that has so many bytes at stake to the low
/// registers, which the short instructions can name.
void preferLowRegisters(llvm::MachineFunction &MF, int LeastBytes);

} // namespace milestone
