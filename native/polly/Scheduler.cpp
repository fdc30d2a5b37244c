#include "native/polly/Scheduler.h"

#include "native/polly/Locality.h"

#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace milestone::nests {
namespace {

/// A loop over the blocks of so many iterations of the loop at a depth.
struct Level {
  size_t Depth;
  int Size;
};

isl::union_map within(const isl::union_map &Pairs, const Group &G) {
  isl::union_set Instances = domainOf(G).universe();
  return Pairs.intersect_domain(Instances).intersect_range(Instances);
}

/// The strongly connected components, in an order that keeps the dependences between them.
std::vector<Group> cyclesOf(const Group &G, const isl::union_map &Dependences) {
  std::vector<BitVector> Reaches(G.size(), BitVector(G.size()));
  for (auto [From, Source] : enumerate(G))
    for (auto [To, Sink] : enumerate(G)) {
      isl::space Pair =
          Source->Domain.get_space().map_from_domain_and_range(Sink->Domain.get_space());
      Reaches[From][To] = From == To || !Dependences.extract_map(Pair).is_empty().is_true();
    }
  for (size_t Via = 0; Via < G.size(); ++Via)
    for (BitVector &From : Reaches)
      if (From[Via])
        From |= Reaches[Via];
  std::vector<Group> Cycles;
  BitVector Left(G.size(), true);
  while (Left.any()) {
    unsigned Next = *find_if(Left.set_bits(), [&](unsigned Candidate) {
      return all_of(Left.set_bits(), [&](unsigned Other) {
        return !Reaches[Other][Candidate] || Reaches[Candidate][Other];
      });
    });
    Group &Cycle = Cycles.emplace_back();
    for (size_t Other = 0; Other < G.size(); ++Other)
      if (Reaches[Next][Other] && Reaches[Other][Next]) {
        Cycle.push_back(G[Other]);
        Left.reset(Other);
      }
  }
  return Cycles;
}

/// Adds a loop to the tree, and leaves the dependences that it does not carry. False if one of
/// them would run backwards.
bool addLoop(Tree &T, const isl::union_pw_aff &Position, isl::union_map &Dependences) {
  isl::union_map Values = isl::manage(isl_union_map_from_union_pw_aff(Position.copy()));
  isl::union_map Backwards =
      isl::manage(isl_union_map_lex_gt_union_map(Values.copy(), Values.copy()));
  if (!Dependences.intersect(Backwards).is_empty().is_true())
    return false;
  T.Positions.push_back(Position);
  Dependences = agreeing(Dependences, Position);
  return true;
}

size_t countWithLoop(const Group &G, size_t Depth) {
  return count_if(G, [&](const Statement *S) { return Depth < S->Loops.size(); });
}

std::vector<Level> levelsOf(const Shape &S, const Group &G, size_t Depth,
                            const NestRequest &Request) {
  std::vector<size_t> Order;
  for (size_t Loop = Depth; countWithLoop(G, Loop) > 0; ++Loop)
    if (Loop != S.Innermost)
      Order.push_back(Loop);
  Order.push_back(S.Innermost);
  std::vector<Level> Levels;
  for (size_t Loop : Order)
    if (int Size = Loop == S.Innermost ? Request.InnerTile : Request.Tile; S.Tiled && Size > 0)
      Levels.push_back({Loop, Size});
  for (size_t Loop : Order) {
    auto Jammed = find_if(S.Jams, [&](const Jam &J) { return J.Depth == Loop; });
    Levels.push_back({Loop, Jammed == S.Jams.end() ? 1 : Jammed->Copies});
  }
  return Levels;
}

/// Gives each cycle of the group its tree, in sequence. If asked to, tries the whole group first.
template <typename Function>
std::optional<Tree> distribute(const Group &G, const isl::union_map &Dependences, bool Fuses,
                               Function TreeOf) {
  std::vector<Group> Cycles = cyclesOf(G, Dependences);
  if (Fuses && Cycles.size() > 1)
    if (std::optional<Tree> Whole = TreeOf(G, Dependences))
      return Whole;
  Tree Sequence{G};
  for (const Group &Cycle : Cycles) {
    std::optional<Tree> T = TreeOf(Cycle, within(Dependences, Cycle));
    if (!T)
      return std::nullopt;
    Sequence.Children.push_back(std::move(*T));
  }
  return Sequence;
}

bool fuses(NestRequest::Fusion Wanted, size_t LoopsLeft) {
  return LoopsLeft > 0 && Wanted != NestRequest::Fusion::None &&
         (LoopsLeft > 1 || Wanted == NestRequest::Fusion::All);
}

/// Runs the group through the levels, and then through the jammed copies.
std::optional<Tree> follow(const Group &Whole, ArrayRef<Level> Levels, ArrayRef<Jam> Jams,
                           const isl::union_map &Dependences, NestRequest::Fusion Wanted) {
  auto TreeOf = [&](const Group &G, isl::union_map Left) -> std::optional<Tree> {
    Tree T{G};
    auto Lacks = [&](const auto &Loop) { return countWithLoop(G, Loop.Depth) == 0; };
    auto Shares = [&](size_t Depth) { return countWithLoop(G, Depth) == G.size(); };
    ArrayRef<Level> Rest = Levels.drop_while(Lacks);
    T.IsUnrolled = Rest.empty();
    if (!Rest.empty()) {
      auto [Depth, Size] = Rest.front();
      if (!Shares(Depth) || !addLoop(T, blockOf(positions(G, Depth), Size), Left))
        return std::nullopt;
      Rest = Rest.drop_front();
    }
    for (const Jam &J : reverse(Jams)) {
      if (!Rest.empty() || Lacks(J))
        continue;
      if (!Shares(J.Depth) || !addLoop(T, placeInBlock(positions(G, J.Depth), J.Copies), Left))
        return std::nullopt;
      T.Copies.push_back(J.Copies);
    }
    if (T.Positions.empty())
      return G.size() == 1 && Left.is_empty().is_true() ? std::optional(T) : std::nullopt;
    std::optional<Tree> Inside =
        follow(G, Rest, Rest.empty() ? ArrayRef<Jam>() : Jams, Left, Wanted);
    if (!Inside)
      return std::nullopt;
    T.Children.push_back(std::move(*Inside));
    return T;
  };
  return distribute(Whole, Dependences, fuses(Wanted, Levels.size()), TreeOf);
}

} // namespace

std::optional<Tree> Scheduler::arrange(const Group &G, size_t Depth,
                                       const isl::union_map &Dependences) {
  size_t LoopsLeft = 0;
  while (countWithLoop(G, Depth + LoopsLeft) > 0)
    ++LoopsLeft;
  Tree Trial{G};
  isl::union_map Left = Dependences;
  bool Fuses = fuses(Request.Fuses, LoopsLeft) && countWithLoop(G, Depth) == G.size() &&
               addLoop(Trial, positions(G, Depth), Left);
  return distribute(G, Dependences, Fuses, [&](const Group &Part, const isl::union_map &Own) {
    size_t Known = Private.size();
    std::optional<Tree> T = arrangeLoop(Part, Depth, Own);
    if (!T)
      Private.resize(Known);
    return T;
  });
}

std::optional<Tree> Scheduler::arrangeLoop(const Group &G, size_t Depth,
                                           const isl::union_map &Dependences) {
  if (countWithLoop(G, Depth) < G.size())
    return follow(G, {}, {}, Dependences, Request.Fuses);
  for (const Shape &S : shapesFor(G, Depth, Dependences, Request)) {
    std::vector<PrivateScalar> Scalars = N.privateScalars(G, S.Jams);
    isl::union_map Needed = Dependences;
    if (!Scalars.empty()) {
      Needed = within(N.dependences(Scalars), G);
      for (size_t Outer = 0; Outer < Depth; ++Outer)
        Needed = agreeing(Needed, positions(G, Outer));
    }
    std::vector<Level> Levels = levelsOf(S, G, Depth, Request);
    std::optional<Tree> T = follow(G, Levels, S.Jams, Needed, Request.Fuses);
    if (!T)
      continue;
    // If the outermost loop stays as it is, each cycle inside it may choose for itself.
    if (Levels.front().Depth == Depth && Levels.front().Size == 1)
      break;
    append_range(Private, Scalars);
    return T;
  }
  Tree Loop{G};
  isl::union_map Left = Dependences;
  if (!addLoop(Loop, positions(G, Depth), Left))
    return std::nullopt;
  std::optional<Tree> Inside = arrange(G, Depth + 1, Left);
  if (!Inside)
    return std::nullopt;
  Loop.Children.push_back(std::move(*Inside));
  return Loop;
}

isl::schedule Scheduler::run() {
  Group All = N.statements();
  std::optional<Tree> Root = All.empty() ? std::nullopt : arrange(All, 0, N.dependences({}));
  if (!Root)
    return {};
  // The finished schedule is checked once more, as a whole.
  isl::schedule Result = scheduleOf(*Root);
  isl::union_map Order = Result.get_map();
  isl::union_map Backwards =
      isl::manage(isl_union_map_lex_ge_union_map(Order.copy(), Order.copy()));
  return N.dependences(Private).intersect(Backwards).is_empty().is_true() ? Result
                                                                          : isl::schedule();
}

} // namespace milestone::nests
