// The sizes in an ELF or WebAssembly object. The C API tells neither a section's kind nor a
// relocation's addend.
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace milestone {

struct ObjectFacts {
  struct Function {
    uint64_t CodeBytes = 0;
    /// Its entry in .eh_frame and its exception table.
    uint64_t UnwindBytes = 0;
  };

  static llvm::Expected<ObjectFacts> read(llvm::StringRef Object);

  /// Text plus data, as llvm-size prints them.
  uint64_t Bytes = 0;
  uint64_t ZeroedBytes = 0;
  /// By symbol.
  llvm::StringMap<Function> Functions;
  std::vector<std::string> Imports;
};

} // namespace milestone
