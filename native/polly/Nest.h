// One of Polly's static control parts, as the scheduler sees it: statements, their loops, and the
// order that their accesses impose.
#pragma once

#include "polly/ScopInfo.h"

#include <vector>

namespace milestone::nests {

struct Statement {
  polly::ScopStmt *Source;
  isl::set Domain;
  /// The statement's position in each loop around it, outermost first.
  std::vector<isl::pw_aff> Loops;
};

using Group = std::vector<const Statement *>;

/// A loop, by its depth, that is unrolled so many times and jammed into the innermost one.
struct Jam {
  size_t Depth;
  int Copies;
};

/// A scalar of which each jammed copy of a loop body gets its own.
struct PrivateScalar {
  const polly::ScopArrayInfo *Scalar;
  std::vector<Jam> Jams;
};

class Nest {
public:
  /// Takes the loops from a valid schedule, and the order of accesses from the part's own.
  Nest(polly::Scop &Part, const isl::schedule &Loops);

  Group statements() const;
  /// The pairs of instances that touch the same memory, one by writing it, earlier one first.
  /// A reduction is no exception, so any order that keeps these gives the same bits.
  isl::union_map dependences(const std::vector<PrivateScalar> &Private) const;
  /// The scalars of the group that carry no value from one iteration of a jammed loop to another.
  std::vector<PrivateScalar> privateScalars(const Group &G, const std::vector<Jam> &Jams) const;
  /// Moves the scalar to an array with an element for each copy.
  void expand(const PrivateScalar &Private);

private:
  struct Scalar {
    const polly::ScopArrayInfo *Info;
    std::vector<polly::MemoryAccess *> Accesses;
    isl::union_map Conflicts;
    /// From each write to the reads that see it. Null if the scalar lives outside the part too.
    isl::union_map Flow;
  };

  const Statement &statementOf(const polly::MemoryAccess *Access) const;
  Group usersOf(const Scalar &S) const;
  void addScalar(const polly::ScopArrayInfo *Info, std::vector<polly::MemoryAccess *> Accesses);
  isl::union_map conflicts(const std::vector<polly::MemoryAccess *> &Accesses) const;

  polly::Scop &Part;
  isl::union_map Earlier;
  std::vector<Statement> Statements;
  isl::union_map ArrayConflicts;
  std::vector<Scalar> Scalars;
};

/// A function of each statement's position in its loop at that depth.
isl::union_pw_aff positions(const Group &G, size_t Depth);
/// The number of the block of so many iterations that a position lies in.
isl::union_pw_aff blockOf(const isl::union_pw_aff &Position, int Size);
/// The place within that block.
isl::union_pw_aff placeInBlock(const isl::union_pw_aff &Position, int Size);
/// The pairs whose two ends agree in the function.
isl::union_map agreeing(const isl::union_map &Pairs, const isl::union_pw_aff &Function);
isl::union_set domainOf(const Group &G);

} // namespace milestone::nests
