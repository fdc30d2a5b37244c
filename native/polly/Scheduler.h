// Distributes, interchanges, tiles, and unrolls and jams the loops of a nest.
#pragma once

#include "native/NestRequest.h"
#include "native/polly/Tree.h"

#include <optional>

namespace milestone::nests {

/// Works from the outside in, as Allen and Kennedy's vectoriser does: it splits the statements
/// into the cycles of their dependences, and gives each cycle the best shape that keeps them all.
class Scheduler {
public:
  Scheduler(const Nest &N, const NestRequest &Request) : N(N), Request(Request) {}

  /// Null if there is none, or if isl ran out of its allowance.
  isl::schedule run();
  /// The scalars that the schedule needs expanded.
  const std::vector<PrivateScalar> &privateScalars() const { return Private; }

private:
  std::optional<Tree> arrange(const Group &G, size_t Depth, const isl::union_map &Dependences);
  std::optional<Tree> arrangeLoop(const Group &G, size_t Depth, const isl::union_map &Dependences);

  const Nest &N;
  const NestRequest &Request;
  std::vector<PrivateScalar> Private;
};

} // namespace milestone::nests
