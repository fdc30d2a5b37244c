// Works round a fault of LLVM 19. Past a limit on the checks for overlap that a loop needs, the
// vectoriser makes none of them, and if the loop is forced it is vectorised all the same.
#pragma once

#include "llvm/IR/Function.h"

namespace milestone {

/// Lifts that limit until the next call if F has a forced loop, whether a hint of ours or the
/// user's pragma forces it. Otherwise, as for null, the limit is LLVM's own.
void keepRuntimeChecks(const llvm::Function *F);

} // namespace milestone
