// Ranks the ways to order a group's loops by how its accesses move through memory.
#pragma once

#include "native/NestRequest.h"
#include "native/polly/Nest.h"

namespace milestone::nests {

/// One way to run a group's loops from some depth inwards. It need not be legal.
struct Shape {
  size_t Innermost;
  std::vector<Jam> Jams;
  bool Tiled;
};

/// The statements with the most dimensions, which run most often.
Group hottest(const Group &G);

/// The shapes to try, best first, given the dependences that no outer loop carries.
std::vector<Shape> shapesFor(const Group &G, size_t Depth, const isl::union_map &Dependences,
                             const NestRequest &Request);

} // namespace milestone::nests
