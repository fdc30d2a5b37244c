#include "native/polly/Nest.h"

#include "isl/flow.h"

using namespace llvm;
using namespace polly;

namespace milestone::nests {

isl::union_pw_aff positions(const Group &G, size_t Depth) {
  isl::union_pw_aff All = G.front()->Loops[Depth];
  for (const Statement *S : drop_begin(G))
    All = All.union_add(S->Loops[Depth]);
  return All;
}

isl::union_pw_aff blockOf(const isl::union_pw_aff &Position, int Size) {
  isl_val *Divisor = Position.is_null() ? nullptr : isl::val(Position.ctx(), Size).release();
  return isl::manage(
      isl_union_pw_aff_floor(isl_union_pw_aff_scale_down_val(Position.copy(), Divisor)));
}

isl::union_pw_aff placeInBlock(const isl::union_pw_aff &Position, int Size) {
  isl_val *Divisor = Position.is_null() ? nullptr : isl::val(Position.ctx(), Size).release();
  return isl::manage(isl_union_pw_aff_mod_val(Position.copy(), Divisor));
}

isl::union_map agreeing(const isl::union_map &Pairs, const isl::union_pw_aff &Function) {
  isl::union_map Values = isl::manage(isl_union_map_from_union_pw_aff(Function.copy()));
  return Pairs.intersect(Values.apply_range(Values.reverse()));
}

isl::union_set domainOf(const Group &G) {
  isl::union_set All = G.front()->Domain;
  for (const Statement *S : drop_begin(G))
    All = All.unite(S->Domain);
  return All;
}

static void collectLoops(const isl::schedule_node &Node, std::vector<Statement> &Statements) {
  if (isl_schedule_node_get_type(Node.get()) == isl_schedule_node_band) {
    isl::multi_union_pw_aff Band =
        isl::manage(isl_schedule_node_band_get_partial_schedule(Node.get()));
    isl::union_set Inside = Node.get_universe_domain();
    for (Statement &S : Statements) {
      if (!Inside.extract_set(S.Domain.get_space()).is_empty().is_false())
        continue;
      isl::space Space = isl::manage(isl_space_from_domain(S.Domain.get_space().release()))
                             .add_dims(isl::dim::out, 1);
      for (int Member = 0; Member < isl_multi_union_pw_aff_size(Band.get()); ++Member)
        S.Loops.push_back(
            isl::manage(isl_union_pw_aff_extract_pw_aff(Band.at(Member).get(), Space.copy()))
                .gist(S.Domain));
    }
  }
  for (int Child = 0; Child < isl_schedule_node_n_children(Node.get()); ++Child)
    collectLoops(Node.child(Child), Statements);
}

Nest::Nest(Scop &Part, const isl::schedule &Loops) : Part(Part) {
  isl::union_map Order = Part.getSchedule();
  Earlier = isl::manage(isl_union_map_lex_lt_union_map(Order.copy(), Order.copy()));
  MapVector<const ScopArrayInfo *, std::vector<MemoryAccess *>> Accesses;
  for (ScopStmt &Source : Part) {
    if (Source.getDomain().is_empty().is_true())
      continue;
    Statements.push_back({&Source, Source.getDomain(), {}});
    for (MemoryAccess *Access : Source)
      Accesses[Access->getLatestScopArrayInfo()].push_back(Access);
  }
  collectLoops(Loops.get_root(), Statements);
  ArrayConflicts = isl::union_map::empty(Part.getIslCtx());
  for (auto &[Info, List] : Accesses)
    if (Info->isArrayKind())
      ArrayConflicts = ArrayConflicts.unite(conflicts(List));
    else
      addScalar(Info, std::move(List));
  ArrayConflicts = ArrayConflicts.coalesce();
}

static isl::union_map touched(isl::ctx Context, const std::vector<MemoryAccess *> &Accesses,
                              bool Writes) {
  isl::union_map All = isl::union_map::empty(Context);
  for (MemoryAccess *Access : Accesses)
    if (Access->isWrite() == Writes)
      All = All.unite(
          Access->getLatestAccessRelation().intersect_domain(Access->getStatement()->getDomain()));
  return All.coalesce();
}

isl::union_map Nest::conflicts(const std::vector<MemoryAccess *> &Accesses) const {
  isl::union_map Writes = touched(Part.getIslCtx(), Accesses, true);
  isl::union_map Reads = touched(Part.getIslCtx(), Accesses, false);
  isl::union_map Pairs = Writes.apply_range(Writes.unite(Reads).reverse());
  return Pairs.unite(Pairs.reverse()).intersect(Earlier).coalesce();
}

void Nest::addScalar(const ScopArrayInfo *Info, std::vector<MemoryAccess *> Accesses) {
  Scalar &S = Scalars.emplace_back(Scalar{Info, std::move(Accesses), {}, {}});
  S.Conflicts = conflicts(S.Accesses);
  auto *Value = dyn_cast<Instruction>(Info->getBasePtr());
  if (Info->isExitPHIKind() || !Value || !Part.contains(Value) ||
      (Info->isValueKind() && Part.isEscaping(Value)) ||
      any_of(S.Accesses, [](MemoryAccess *Access) {
        return Access->isMayWrite() || Access->hasNewAccessRelation();
      }))
    return;
  isl::union_flow Flow = isl::union_access_info(touched(Part.getIslCtx(), S.Accesses, false))
                             .set_must_source(touched(Part.getIslCtx(), S.Accesses, true))
                             .set_schedule(Part.getScheduleTree())
                             .compute_flow();
  if (Flow.get_may_no_source().is_empty().is_true())
    S.Flow = Flow.get_may_dependence();
}

Group Nest::statements() const {
  Group All;
  for (const Statement &S : Statements)
    All.push_back(&S);
  return All;
}

const Statement &Nest::statementOf(const MemoryAccess *Access) const {
  return *find_if(Statements,
                  [&](const Statement &S) { return S.Source == Access->getStatement(); });
}

Group Nest::usersOf(const Scalar &S) const {
  Group Users;
  for (const MemoryAccess *Access : S.Accesses)
    if (!is_contained(Users, &statementOf(Access)))
      Users.push_back(&statementOf(Access));
  return Users;
}

std::vector<PrivateScalar> Nest::privateScalars(const Group &G,
                                                const std::vector<Jam> &Jams) const {
  std::vector<PrivateScalar> Found;
  for (const Scalar &S : Scalars) {
    Group Users = usersOf(S);
    if (S.Flow.is_null() || !all_of(Users, [&](const Statement *U) { return is_contained(G, U); }))
      continue;
    PrivateScalar Private{S.Info, {}};
    for (const Jam &J : Jams)
      if (all_of(Users, [&](const Statement *U) { return J.Depth < U->Loops.size(); }) &&
          S.Flow.is_subset(agreeing(S.Flow, positions(Users, J.Depth))).is_true())
        Private.Jams.push_back(J);
    if (!Private.Jams.empty())
      Found.push_back(std::move(Private));
  }
  return Found;
}

isl::union_map Nest::dependences(const std::vector<PrivateScalar> &Private) const {
  isl::union_map All = ArrayConflicts;
  for (const Scalar &S : Scalars) {
    isl::union_map Pairs = S.Conflicts;
    for (const PrivateScalar &P : Private)
      if (P.Scalar == S.Info)
        for (const Jam &J : P.Jams)
          Pairs = agreeing(Pairs, placeInBlock(positions(usersOf(S), J.Depth), J.Copies));
    All = All.unite(Pairs);
  }
  return All;
}

void Nest::expand(const PrivateScalar &Private) {
  const Scalar &S = *find_if(Scalars, [&](const Scalar &S) { return S.Info == Private.Scalar; });
  std::vector<unsigned> Sizes;
  for (const Jam &J : reverse(Private.Jams))
    Sizes.push_back(J.Copies);
  ScopArrayInfo *Array =
      Part.createScopArrayInfo(S.Info->getElementType(), S.Info->getName() + "_copies", Sizes);
  for (MemoryAccess *Access : S.Accesses) {
    const Statement &User = statementOf(Access);
    isl::map Element = isl::map::from_domain(isl::set::universe(User.Domain.get_space()));
    for (const Jam &J : reverse(Private.Jams))
      Element = Element.flat_range_product(
          isl::map::from_pw_aff(User.Loops[J.Depth].mod(isl::val(Part.getIslCtx(), J.Copies))));
    Access->setNewAccessRelation(Element.set_tuple_id(isl::dim::out, Array->getBasePtrId()));
  }
}

} // namespace milestone::nests
