// Orders a function's blocks so that its branches are few and short. Stock orders them by how often
// they run, even at -Oz. Branches are rewritten by the same calls that stock's placement makes.
#pragma once

#include "llvm/CodeGen/MachineFunction.h"

namespace milestone {

/// Runs after stock's block placement. Effort is the number of moves tried per block.
void placeBlocks(llvm::MachineFunction &MF, int Effort);

} // namespace milestone
