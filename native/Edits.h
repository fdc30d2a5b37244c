// The steps of a plan that edit IR directly instead of running a pass.
#pragma once

#include "native/Plan.h"

#include "llvm/IR/Module.h"

namespace milestone {

/// Carries out a SetAttribute ("name" or "name=value") or RemoveAttribute step.
/// Naked and optnone functions are left as they are.
void editAttribute(llvm::Function &F, const Step &S);

/// Drops type-based and scoped alias facts from functions that may have a twin. mergefunc takes
/// all such facts for equal, and the code generator would reorder the survivor's accesses by them.
/// A noinline or optnone function is instead made unlike every other, so that it is not merged.
void dropTwinAliasFacts(llvm::Module &M);

} // namespace milestone
