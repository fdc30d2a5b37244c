// What the code generator knows of each function once it has emitted it.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/IR/LegacyPassManager.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace milestone {

/// Whether the machine outliner made the function of this name.
bool isOutlined(llvm::StringRef Name);

struct MachineFacts {
  /// These mirror dev.milestone.core.measure.FunctionMeasurement.
  enum Flag {
    Entry = 1,
    Shared = 2,
    DynamicFrame = 4,
    InlineAsm = 8,
    Outlined = 16,
    Replaceable = 32,
    Placed = 64
  };
  struct Call {
    uint64_t Ordinary = 0;
    uint64_t Tail = 0;
    /// Stack that the call itself takes, beyond the caller's frame.
    uint64_t ExtraStack = 0;
  };

  std::string Name;
  std::string Symbol;
  unsigned Flags = 0;
  uint64_t FrameBytes = 0;
  /// Lookup tables, jump tables and constants that lie outside the function's code.
  uint64_t TableBytes = 0;
  uint64_t Instructions = 0;
  uint64_t Blocks = 0;
  /// For one call, if they were asked for and the processor has a model.
  std::optional<double> Cycles;
  /// By callee; the empty name stands for every indirect call.
  std::map<std::string, Call> Calls;
  /// The symbols that it uses and that the module does not define.
  std::set<std::string> Imports;
};

/// The code generator's pass manager, which notes each function's facts before it is freed.
class ObservedCodegen final : public llvm::legacy::PassManager {
public:
  void add(llvm::Pass *P) override;
  /// Set before any pass is added.
  bool EstimatesCycles = false;
  std::vector<MachineFacts> Functions;
};

} // namespace milestone
