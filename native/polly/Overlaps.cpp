#include "native/polly/Overlaps.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace polly;

namespace milestone::nests {
namespace {

using Accesses = SmallVector<MemoryAccess *>;
using Arrays = MapVector<const ScopArrayInfo *, Accesses>;

Arrays arraysOf(Scop &Part) {
  Arrays All;
  for (ScopStmt &Statement : Part)
    for (MemoryAccess *Access : Statement)
      if (Access->isOriginalArrayKind())
        All[Access->getOriginalScopArrayInfo()].push_back(Access);
  return All;
}

/// Polly asks only whether two accesses meet in one iteration. This asks about the whole arrays.
bool mayConflict(const Accesses &Ones, const Accesses &Others, AAResults &Aliases,
                 bool TrustsTypes) {
  auto Anywhere = [&](const MemoryAccess *Access) {
    AAMDNodes Tags = Access->getAccessInstruction()->getAAMetadata();
    if (!TrustsTypes)
      Tags.TBAA = nullptr;
    return MemoryLocation::getBeforeOrAfter(Access->getOriginalBaseAddr(), Tags);
  };
  return any_of(Ones, [&](const MemoryAccess *One) {
    return any_of(Others, [&](const MemoryAccess *Other) {
      return (One->isWrite() || Other->isWrite()) &&
             !Aliases.isNoAlias(Anywhere(One), Anywhere(Other));
    });
  });
}

isl::set elementsOf(const Accesses &List) {
  isl::set All;
  for (MemoryAccess *Access : List) {
    isl::set Own =
        Access->getAccessRelation().intersect_domain(Access->getStatement()->getDomain()).range();
    All = Access == List.front() ? Own : All.unite(Own);
  }
  return All.coalesce();
}

/// The values of the parameters for which one of the elements lies outside the group's bounds.
isl::set missedBy(const Scop::MinMaxVectorPairTy &Group, isl::set Elements) {
  for (const auto &[First, End] : concat<const Scop::MinMaxAccessTy>(Group.first, Group.second)) {
    if (First.get_tuple_id(isl::dim::out).get() != Elements.get_tuple_id().get())
      continue;
    isl::set From = isl::manage(isl_set_from_pw_multi_aff(First.copy()));
    isl::set To = isl::manage(isl_set_from_pw_multi_aff(End.copy()));
    Elements = Elements.subtract(From.apply(isl::map::lex_le(From.get_space()))
                                     .intersect(To.apply(isl::map::lex_gt(To.get_space()))));
  }
  return Elements.params();
}

Scop::MinMaxAccessTy boundsOf(const isl::set &Elements) {
  isl::set Hull = Elements.remove_divs().coalesce();
  isl::pw_multi_aff Last = Hull.lexmax_pw_multi_aff().coalesce();
  if (Last.is_null())
    return {};
  int Column = isl_pw_multi_aff_dim(Last.get(), isl_dim_out) - 1;
  isl::pw_aff Beyond = Last.at(Column).add_constant(1);
  return {Hull.lexmin_pw_multi_aff().coalesce(),
          isl::manage(isl_pw_multi_aff_set_pw_aff(Last.copy(), Column, Beyond.copy()))};
}

/// An access under a condition that Polly cannot model need not run, so its address may wrap round
/// and turn its array's bounds inside out. False where addresses are too narrow to check for that.
bool checkForWrapping(Scop &Part, const Arrays &All) {
  auto MayNotRun = [](const MemoryAccess *Access) {
    return Access->getStatement()->isRegionStmt();
  };
  Scop::MinMaxVectorTy None;
  for (const auto &Group : Scop::MinMaxVectorPairVectorTy(Part.getAliasGroups()))
    for (const auto &[First, End] : concat<const Scop::MinMaxAccessTy>(Group.first, Group.second)) {
      Accesses Doubtful = All.lookup(ScopArrayInfo::getFromId(First.get_tuple_id(isl::dim::out)));
      erase_if(Doubtful, std::not_fn(MayNotRun));
      if (Doubtful.empty())
        continue;
      if (Part.getFunction().getDataLayout().getPointerSizeInBits() < 64)
        return false;
      isl::set Reached = elementsOf(Doubtful).intersect_params(Part.getContext());
      if (isl::manage(isl_set_upper_bound_si(Reached.copy(), isl_dim_set, 0, -1))
              .is_empty()
              .is_true())
        continue;
      // Two copies of the reversed range lie apart just if the first address is the lower one.
      Scop::MinMaxVectorTy Reversed{{End, First}, {End, First}};
      Part.addAliasGroup(Reversed, None);
    }
  return true;
}

} // namespace

// Polly's checks leave out all but one of the accesses that share an address, and an access that
// never runs with the first of its group. They also trust types, which allocated memory may change.
bool completeAliasChecks(Scop &Part, AAResults &Aliases) {
  Arrays All = arraysOf(Part);
  for (auto *One = All.begin(); One != All.end(); ++One)
    for (auto *Other = All.begin(); Other != One; ++Other) {
      if (!mayConflict(One->second, Other->second, Aliases, /*TrustsTypes=*/false))
        continue;
      isl::set Ones = elementsOf(One->second);
      isl::set Others = elementsOf(Other->second);
      isl::set Unchecked = Part.getContext().intersect(Ones.params()).intersect(Others.params());
      for (const Scop::MinMaxVectorPairTy &Group : Part.getAliasGroups())
        Unchecked = Unchecked.intersect(missedBy(Group, Ones).unite(missedBy(Group, Others)));
      if (Unchecked.is_empty().is_true())
        continue;
      Scop::MinMaxVectorTy Both{boundsOf(Ones), boundsOf(Others)};
      if (any_of(Both, [](const auto &B) { return B.first.is_null() || B.second.is_null(); }))
        return false;
      Scop::MinMaxVectorTy None;
      Part.addAliasGroup(Both, None);
    }
  return checkForWrapping(Part, All);
}

bool mayOverlapAcrossRuns(Scop &Part, AAResults &Aliases) {
  CycleInfo Cycles;
  Cycles.compute(Part.getFunction());
  const Cycle *Around = Cycles.getTopLevelParentCycle(Part.getEntry());
  if (!Around || !Around->contains(Part.getExit()))
    return false;
  if (!Part.getAliasGroups().empty())
    return true;
  auto IsRedefined = [&](const Value *V) {
    const auto *I = dyn_cast<Instruction>(V);
    return I && Around->contains(I->getParent());
  };
  auto Varies = [&](const SCEV *Parameter) {
    return SCEVExprContains(Parameter, [&](const SCEV *S) {
      const auto *Unknown = dyn_cast<SCEVUnknown>(S);
      return isa<SCEVAddRecExpr>(S) || (Unknown && IsRedefined(Unknown->getValue()));
    });
  };
  // The restrict of an inlined function holds for one call, and the next may reach other elements.
  auto RenewsRestrict = [](const BasicBlock *Block) {
    return any_of(*Block, [](const Instruction &I) { return isa<NoAliasScopeDeclInst>(I); });
  };
  if (any_of(Around->blocks(), RenewsRestrict) && any_of(Part.parameters(), Varies))
    return true;
  Arrays All = arraysOf(Part);
  return any_of(All, [&](const auto &One) {
    return IsRedefined(One.first->getBasePtr()) || any_of(All, [&](const auto &Other) {
             return One.first != Other.first &&
                    mayConflict(One.second, Other.second, Aliases, /*TrustsTypes=*/true);
           });
  });
}

} // namespace milestone::nests
