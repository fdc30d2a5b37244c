#include "native/polly/Tree.h"

#include "native/polly/Locality.h"

#include "polly/ScheduleTreeTransform.h"

using namespace llvm;

namespace milestone::nests {
namespace {

/// The values of all loops, down to the band's last, for which the statement runs.
isl::set pointsOf(const Statement &S, const isl::schedule_node &Band) {
  isl::union_map Points = Band.child(0).get_prefix_schedule_relation().intersect_domain(S.Domain);
  return isl::manage(isl_set_from_union_set(Points.range().release()));
}

/// The iterations of the jammed loop, with those around it, in which some copy runs or every one.
isl::set iterationsOf(const isl::set &Points, ArrayRef<int> Copies, bool Every) {
  int First = isl_set_dim(Points.get(), isl_dim_set) - static_cast<int>(Copies.size());
  if (First < 0)
    return {};
  isl::set Some = Points.project_out(isl::dim::set, First, Copies.size());
  if (!Every)
    return Some;
  // Most domains are convex, and then the corners settle it. At worst a copy keeps its condition.
  for (unsigned Corner = 0; Corner < 1U << Copies.size(); ++Corner) {
    isl::set Slice = Points;
    for (auto [Index, Count] : enumerate(Copies))
      Slice = Slice.fix_si(isl::dim::set, First + Index, Corner >> Index & 1 ? Count - 1 : 0);
    Some = Some.intersect(Slice.project_out(isl::dim::set, First, Copies.size()));
  }
  return Some.coalesce();
}

/// Where the hottest statements run in every copy and no others run, so no copy needs a condition.
isl::set steadyState(const Tree &T, const isl::schedule_node &Band) {
  Group Hot = hottest(T.Statements);
  isl::set Steady;
  auto Narrow = [&](const isl::set &Smaller) {
    if (Smaller.is_empty().is_false())
      Steady = Smaller.coalesce();
  };
  for (const Statement *S : Hot) {
    isl::set Full = iterationsOf(pointsOf(*S, Band), T.Copies, true);
    Narrow(Steady.is_null() ? Full : Steady.intersect(Full));
  }
  for (const Statement *S : T.Statements)
    if (!is_contained(Hot, S))
      Narrow(Steady.subtract(iterationsOf(pointsOf(*S, Band), T.Copies, false)));
  return Steady;
}

isl::schedule_node unrollCopies(const Tree &T, isl::schedule_node Band) {
  if (T.IsUnrolled) {
    for (size_t Member = 0; Member < T.Positions.size(); ++Member)
      Band = isl::manage(isl_schedule_node_band_member_set_ast_loop_type(
          Band.release(), static_cast<int>(Member), isl_ast_loop_unroll));
    return Band;
  }
  isl::set Steady = steadyState(T, Band);
  if (Steady.is_null())
    return Band;
  isl::union_set Isolate =
      polly::getIsolateOptions(Steady.add_dims(isl::dim::set, T.Copies.size()), T.Positions.size());
  Band = isl::manage(isl_schedule_node_band_set_ast_build_options(Band.release(), Isolate.copy()));
  for (int Member = 0; Member < static_cast<int>(T.Positions.size()); ++Member) {
    Band = isl::manage(isl_schedule_node_band_member_set_ast_loop_type(Band.release(), Member,
                                                                       isl_ast_loop_atomic));
    if (Member > 0)
      Band = isl::manage(isl_schedule_node_band_member_set_isolate_ast_loop_type(
          Band.release(), Member, isl_ast_loop_unroll));
  }
  return Band;
}

/// Grows the tree at a leaf, and gives the node that took the leaf's place.
isl::schedule_node grow(isl::schedule_node Node, const Tree &T) {
  if (Node.is_null())
    return Node;
  if (!T.Positions.empty()) {
    isl::multi_union_pw_aff Band(T.Positions.front());
    for (size_t Member = 1; Member < T.Positions.size(); ++Member)
      Band = Band.flat_range_product(isl::multi_union_pw_aff(T.Positions[Member]));
    Node = Node.insert_partial_schedule(Band);
    if (!T.Copies.empty())
      Node = unrollCopies(T, Node);
    Node = Node.child(0);
  }
  if (T.Children.size() == 1) {
    Node = grow(Node, T.Children.front());
  } else if (!T.Children.empty()) {
    isl::union_set_list Filters(T.Statements.front()->Domain.ctx(), 0);
    for (const Tree &Child : T.Children)
      Filters = Filters.add(domainOf(Child.Statements).universe());
    Node = Node.insert_sequence(Filters);
    for (auto [Index, Child] : enumerate(T.Children))
      Node = grow(Node.child(static_cast<int>(Index)).child(0), Child).parent().parent();
  }
  return T.Positions.empty() ? Node : Node.parent();
}

} // namespace

isl::schedule scheduleOf(const Tree &Root) {
  return grow(isl::schedule::from_domain(domainOf(Root.Statements)).get_root().child(0), Root)
      .get_schedule();
}

} // namespace milestone::nests
