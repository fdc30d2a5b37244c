// Hands a function's loop nests to Polly, where the host has it and the function may go there.
#pragma once

#include "native/Plan.h"

#include "llvm/IR/PassManager.h"

namespace milestone {

/// The text of the step that runs steerNests. The recipe's other steps that start so configure it.
constexpr llvm::StringLiteral NestStep = "milestone-nests";

/// Does nothing in a host without Polly, or if the user gave an option of Polly's.
void steerNests(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses, const Recipe &Steps);

} // namespace milestone
