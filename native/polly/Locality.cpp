#include "native/polly/Locality.h"

using namespace llvm;
using namespace polly;

namespace milestone::nests {
namespace {

/// What a step of one loop does to the hottest statements, while the other loops stand still.
struct Motion {
  size_t Depth;
  /// The array accesses that stay, move to a neighbour, or move further.
  int Still = 0;
  int Near = 0;
  int Far = 0;
  /// Whether a statement depends on its own earlier iterations.
  bool Carries = false;
  /// Whether every write stays where it is.
  bool Accumulates = true;
};

/// From each instance to the next along the loop, whatever the bounds.
isl::map successors(const Statement &S, size_t Depth) {
  isl::map Next = isl::map::universe(S.Domain.get_space().map_from_set());
  for (size_t Index = 0; Index < S.Loops.size(); ++Index) {
    const isl::pw_aff &Position = S.Loops[Index];
    isl::pw_aff Later = Position.add_constant(Index == Depth ? 1 : 0);
    Next = Next.intersect(isl::manage(isl_pw_aff_eq_map(Later.copy(), Position.copy())));
  }
  return Next;
}

void addAccess(Motion &M, const isl::map &Access, const isl::map &Next, bool Writes) {
  isl::set Moves = Next.apply_domain(Access).apply_range(Access).deltas();
  int Dimensions = isl_set_dim(Moves.get(), isl_dim_set);
  if (Dimensions <= 0)
    return;
  isl::set InRow = isl::set::universe(Moves.get_space());
  for (int Dimension = 0; Dimension + 1 < Dimensions; ++Dimension)
    InRow = InRow.fix_si(isl::dim::set, Dimension, 0);
  auto Within = [&](int Elements) {
    isl_set *Above = isl_set_lower_bound_si(InRow.copy(), isl_dim_set, Dimensions - 1, -Elements);
    return isl::manage(isl_set_upper_bound_si(Above, isl_dim_set, Dimensions - 1, Elements));
  };
  // Polly models a negative subscript as one in the row before, so a row's ends do not count.
  auto Reaches = [&](int Elements) { return Moves.is_disjoint(Within(Elements)).is_false(); };
  bool Stays = Moves.is_subset(Within(0)).is_true();
  ++(Stays ? M.Still : Reaches(2) ? M.Near : M.Far);
  M.Accumulates &= Stays || !Writes;
}

Motion motionOf(const Group &Hot, size_t Depth, const isl::union_map &Dependences) {
  Motion M{Depth};
  for (const Statement *S : Hot) {
    if (Depth >= S->Loops.size())
      continue;
    isl::map Next = successors(*S, Depth);
    for (MemoryAccess *Access : *S->Source)
      if (Access->isLatestArrayKind())
        addAccess(M, Access->getLatestAccessRelation(), Next, Access->isWrite());
    // A scalar that is written in an outer loop holds that loop no more once it is private.
    bool Updates = any_of(*S->Source, [](MemoryAccess *Access) {
      return Access->isWrite() && Access->isLatestArrayKind();
    });
    if (Updates)
      M.Carries |= Dependences.is_disjoint(Next).is_false();
    else if (Depth + 1 == S->Loops.size())
      M.Carries = true;
    else
      M.Accumulates = false;
  }
  return M;
}

/// The cost of having the loop innermost.
int costOf(const Motion &M, NestRequest::Inner Wanted) {
  constexpr int FarAccess = 8;
  constexpr int Unvectorised = 4;
  constexpr int Unwanted = 1000;
  int Cost = M.Near + FarAccess * M.Far + (M.Carries ? Unvectorised : 0);
  switch (Wanted) {
  case NestRequest::Inner::Contiguous:
    return Cost;
  case NestRequest::Inner::Unchanged:
    return 0;
  case NestRequest::Inner::Accumulating:
    return Cost + (M.Accumulates ? 0 : Unwanted);
  case NestRequest::Inner::Parallel:
    return Cost + (M.Carries ? Unwanted : 0);
  }
  return Cost;
}

/// The sets of loops to jam into the given one, best first, and at last none.
std::vector<std::vector<Jam>> jamsInto(const Motion &Inner, std::vector<Motion> Outer,
                                       const NestRequest &Request) {
  erase_if(Outer, [&](const Motion &M) { return M.Depth == Inner.Depth; });
  // Copies fill the latency of a chain only if they are independent, and best if side by side.
  // In a loop without a chain they save the accesses that they share.
  auto Gain = [&](const Motion &M) {
    return Inner.Accumulates ? std::tuple(!M.Accumulates, -M.Far, M.Depth)
                             : std::tuple(true, M.Still, M.Depth);
  };
  sort(Outer, [&](const Motion &A, const Motion &B) { return Gain(A) > Gain(B); });
  std::vector<std::vector<Jam>> Sets;
  for (size_t First = 0; Request.Jam > 1 && First < Outer.size(); ++First) {
    Jam Main{Outer[First].Depth, Request.Jam};
    if (Request.SecondJam > 1 && First + 1 < Outer.size())
      Sets.push_back({Main, {Outer[First + 1].Depth, Request.SecondJam}});
    Sets.push_back({Main});
  }
  Sets.emplace_back();
  return Sets;
}

} // namespace

Group hottest(const Group &G) {
  auto Dimensions = [](const Statement *S) { return S->Source->getNumIterators(); };
  unsigned Most = 0;
  for (const Statement *S : G)
    Most = std::max(Most, Dimensions(S));
  Group Hot;
  copy_if(G, std::back_inserter(Hot), [&](const Statement *S) { return Dimensions(S) == Most; });
  return Hot;
}

std::vector<Shape> shapesFor(const Group &G, size_t Depth, const isl::union_map &Dependences,
                             const NestRequest &Request) {
  Group Hot = hottest(G);
  size_t Deepest = 0;
  for (const Statement *S : G)
    Deepest = std::max(Deepest, S->Loops.size());
  if (Deepest < Depth + 2)
    return {};
  std::vector<Motion> Motions;
  for (size_t Loop = Deepest; Loop-- > Depth;)
    Motions.push_back(motionOf(Hot, Loop, Dependences));
  std::vector<Motion> Ranked = Motions;
  sort(Ranked, [&](const Motion &A, const Motion &B) {
    return std::pair(costOf(A, Request.Innermost), B.Depth) <
           std::pair(costOf(B, Request.Innermost), A.Depth);
  });
  std::vector<Shape> Shapes;
  for (const Motion &Inner : Ranked) {
    for (const std::vector<Jam> &Jams : jamsInto(Inner, Motions, Request)) {
      if (Request.Tile > 0)
        Shapes.push_back({Inner.Depth, Jams, true});
      Shapes.push_back({Inner.Depth, Jams, false});
    }
    // No order that is worse than the present one is worth having.
    if (Inner.Depth + 1 == Deepest)
      break;
  }
  return Shapes;
}

} // namespace milestone::nests
