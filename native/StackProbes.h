// Finds two faults of LLVM 19 on x86, which any change to a function's code can bring out. Both
// need -fstack-clash-protection, and a prologue that shrink-wrapping took out of the entry block.
//
// The loop that probes a large frame counts in R11, or in EAX on i386, even if that holds a value.
// And a prologue that aligns the frame to a page or more is left where no branch reaches it.
#pragma once

#include "llvm/CodeGen/MachineFunction.h"

namespace milestone {

/// For finished code.
bool hasFaultyStackProbe(const llvm::MachineFunction &MF);

} // namespace milestone
