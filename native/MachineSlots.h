// Makes room for our machine passes in a code generator that has no extension points, by standing
// in for the constructors of three of its passes. A slot does nothing to a function whose recipe
// does not ask for it.
#pragma once

#include "llvm/TargetParser/Triple.h"

namespace milestone::machine_slots {

/// Code generators built from now on have the slots, if their target is x86-64 or Thumb.
void open(const llvm::Triple &Target);

void close();

} // namespace milestone::machine_slots
