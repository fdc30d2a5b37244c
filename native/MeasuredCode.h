// Remembers what each function's machine code measured, so that a search generates no code twice.
#pragma once

#include "native/Plan.h"

#include "llvm/IR/Module.h"

#include <unordered_map>

namespace milestone {

class MeasuredCode {
public:
  struct Function {
    /// As Trial writes a function's facts.
    std::string Facts;
    uint64_t Bytes;
  };

  /// Names the code that a function will give: its optimised IR, and what the plan does after that.
  static uint64_t keyOf(const llvm::Function &F, const Plan &P);

  /// Leaves only the declaration of a function that was measured, and returns the measurement.
  /// Returns null for one whose code must be generated.
  const Function *takeOut(llvm::Function &F, uint64_t Key) const;

  void remember(uint64_t Key, const Function &Measured);

private:
  std::unordered_map<uint64_t, Function> Known;
  uint64_t Held = 0;
};

} // namespace milestone
