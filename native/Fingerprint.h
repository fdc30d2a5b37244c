// Digests of IR that are the same in every LLVMContext and every run. None of them depends on
// debug information, or on the names of values, blocks and types.
#pragma once

#include "llvm/IR/Module.h"

#include <vector>

namespace milestone {

/// Covers the function's instructions, operands, constants, flags, attributes and metadata, and
/// the name and declaration of each global that it uses. Its own name is left out.
uint64_t exactFingerprint(const llvm::Function &F);

/// Covers every global in order, with its name and contents, but not the source file's name. It
/// differs between builds of the engine from different sources.
uint64_t exactFingerprint(const llvm::Module &M);

/// For each definition, a digest that outlasts edits elsewhere in the file and a moved checkout.
/// It leaves out the numbers that make names unique, strings that name a source file, the line
/// numbers beside those, and most attributes and metadata.
std::vector<std::pair<llvm::StringRef, uint64_t>> lastingFingerprints(const llvm::Module &M);

} // namespace milestone
