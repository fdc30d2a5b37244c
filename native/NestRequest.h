// What a recipe asks of a function's loop nests. The engine hands it to libmilestone-polly.so.
#pragma once

#include "llvm/IR/PassManager.h"

namespace milestone {

/// The numbers are those of dev.milestone.core.plan.LoopActions.
struct NestRequest {
  /// Where the loops come from, before they are interchanged, tiled and jammed.
  enum class Loops { Source, Rescheduled, Stock, StockStripmined };
  /// Which loop goes innermost.
  enum class Inner { Contiguous, Unchanged, Accumulating, Parallel };

  /// Which loops statements share, if they can, although no cycle of dependences binds them.
  enum class Fusion { None, Outer, All };

  Loops From = Loops::Source;
  Fusion Fuses = Fusion::None;
  Inner Innermost = Inner::Contiguous;
  /// The iterations in a tile of each outer loop and of the innermost one, or 0 for all.
  int Tile = 0;
  int InnerTile = 0;
  /// The copies to jam of the outer loop with the most reuse, and of the next.
  int Jam = 1;
  int SecondJam = 1;
};

/// The type of milestoneTransformNests, the library's one entry.
using TransformNests = void(llvm::Function &, llvm::FunctionAnalysisManager &, const NestRequest &);

} // namespace milestone
