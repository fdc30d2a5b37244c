// Spares a compile ONNX Runtime's static destructors, which free its operator schemas one by one.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace milestone {

/// Has the process's exit flush its streams and skip every destructor registered so far, unless
/// one of them could be another tool's. Only clang is known to be done by the time that it exits.
void skipDestructorsAtExit(llvm::ArrayRef<std::string> ClangArguments);

} // namespace milestone
