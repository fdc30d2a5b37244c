// Counters in a program, which it keeps in a file that describes itself.
// dev.milestone.lab.counts.CounterFile reads that file.
#pragma once

#include "native/Wire.h"

#include "llvm/IR/IRBuilder.h"

namespace milestone {

/// The counters of one module. A constructor maps a file in the folder MILESTONE_COUNTS over them,
/// so they need no library and no orderly exit, and each run adds to the last.
class Counters {
public:
  /// What the counters of one function mean.
  struct Record {
    /// Tells whether counts belong to this form of the function.
    uint32_t Shape = 0;
    size_t Size = 0;
    /// For each of the first counters, what one count adds to each of the function's totals.
    std::vector<std::vector<uint64_t>> Weights;
  };

  /// Whether a program for this target can keep counters. If not, the compile gets an error.
  static bool workIn(llvm::Module &M);

  /// The tag goes into the file, to tell the reader which compile it is from.
  Counters(llvm::Module &M, llvm::StringRef Kind, int Tag);

  /// Makes room for a function's counters, and gives the address of the first.
  llvm::Constant *allot(llvm::Function &F, const Record &Meaning);
  /// Adds to the counter at an index from First.
  static void add(llvm::IRBuilder<> &At, llvm::Value *First, llvm::Value *Index,
                  llvm::Value *Amount = nullptr);
  /// Adds functions written in IR to the module. Those named milestone.* become private to it.
  void link(llvm::StringRef Assembly);
  /// Defines the counters and their constructor. Call it last.
  void finish();

private:
  llvm::Module &M;
  std::string Kind;
  int Tag;
  /// Stands for the counters until their number is known.
  llvm::GlobalVariable *Unsized;
  uint64_t Size = 0;
  uint64_t RecordCount = 0;
  WireWriter Records;
};

} // namespace milestone
