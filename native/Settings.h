// Gives each function its own values of LLVM's heuristic options. Options belong to the process,
// so this is sound only while one pipeline runs at a time.
#pragma once

#include "native/Plan.h"

namespace milestone::settings {

/// Makes the recipe's settings for the IR passes, or for the code generator, the only ones in
/// force. Those for the inliner's stage end with it.
/// An option that the user gave with -mllvm keeps the user's value.
void apply(const Recipe &Steps, Point Stage, llvm::StringRef Withheld = "");

/// Gives every option that apply changed its default again.
void restore();

} // namespace milestone::settings
