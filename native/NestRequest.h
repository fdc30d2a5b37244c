// What a recipe asks of a function's loop nests. The engine hands it to libmilestone-polly.so.
#pragma once

#include "llvm/IR/PassManager.h"

namespace milestone {

/// The numbers are those of dev.milestone.core.plan.LoopActions.
struct NestRequest {
  /// Where the loops come from, before they are interchanged, tiled and jammed.
  enum class Loops { Source, Rescheduled, Fused, Stock, StockStripmined };
  /// Which loop goes innermost.
  enum class Inner { Contiguous, Unchanged, Accumulating, Parallel };

  Loops From = Loops::Source;
  Inner Innermost = Inner::Contiguous;
  /// The iterations in a tile of each outer loop, or 0 for no tiles.
  int Tile = 0;
  /// The copies to jam of the outer loop with the most reuse, and of the next.
  int Jam = 1;
  int SecondJam = 1;
  /// Whether the statements of one block stay in one loop.
  bool KeepsBlocks = false;
};

/// The type of milestoneTransformNests, the library's one entry.
using TransformNests = void(llvm::Function &, llvm::FunctionAnalysisManager &, const NestRequest &);

} // namespace milestone
