#include "native/BranchSites.h"
#include "native/Counters.h"
#include "native/Counting.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace milestone {

/// Gives the place of a target in a table, or the table's size.
static constexpr StringLiteral Find = R"(
define i64 @milestone.find(ptr %target, ptr %table, i64 %size) noinline nounwind {
entry:
  br label %compare
compare:
  %index = phi i64 [0, %entry], [%next, %advance]
  %slot = getelementptr ptr, ptr %table, i64 %index
  %known = load ptr, ptr %slot
  %isIt = icmp eq ptr %known, %target
  br i1 %isIt, label %done, label %advance
advance:
  %next = add i64 %index, 1
  %isLast = icmp eq i64 %next, %size
  br i1 %isLast, label %done, label %compare
done:
  %found = phi i64 [%index, %compare], [%size, %advance]
  ret i64 %found
}
)";

static void countCondition(Instruction &Choice, Constant *First, size_t Index) {
  IRBuilder<> At(&Choice);
  // A select may choose by poison, but no address may be made of it.
  Value *IsFalse = At.CreateNot(At.CreateFreeze(Choice.getOperand(0)));
  Counters::add(At, At.CreateConstGEP1_64(At.getInt64Ty(), First, Index), IsFalse);
}

static void countCase(SwitchInst &Switch, unsigned Way, Constant *First, size_t Index) {
  BasicBlock *From = Switch.getParent();
  BasicBlock *To = Switch.getSuccessor(Way);
  IRBuilder<> At(BasicBlock::Create(From->getContext(), "", From->getParent(), To));
  Counters::add(At, First, At.getInt64(Index));
  At.CreateBr(To);
  Switch.setSuccessor(Way, At.GetInsertBlock());
  for (PHINode &Phi : To->phis())
    Phi.setIncomingBlock(Phi.getBasicBlockIndex(From), At.GetInsertBlock());
}

/// The edge of a computed goto cannot be split, so its end asks where it was entered from.
static void countJump(IndirectBrInst &Jump, unsigned Way, Constant *First, size_t Index) {
  BasicBlock *To = Jump.getSuccessor(Way);
  IRBuilder<> At(To, To->begin());
  PHINode *IsFromJump = At.CreatePHI(At.getInt64Ty(), pred_size(To));
  for (BasicBlock *From : predecessors(To))
    IsFromJump->addIncoming(At.getInt64(From == Jump.getParent()), From);
  At.SetInsertPoint(To->getFirstInsertionPt());
  Counters::add(At, First, At.getInt64(Index), IsFromJump);
}

/// The one total is of IR instructions.
static void countChoices(const BranchSites &Sites, Counters &Table) {
  Counters::Record Meaning{Sites.Shape, Sites.Size, {Sites.Size, {0}}};
  Sites.forEachBlock([&](BasicBlock &Block, size_t Counter) {
    Meaning.Weights[Counter][0] += Block.sizeWithoutDebug();
  });
  Constant *First = Table.allot(Sites.F, Meaning);
  IRBuilder<> Entry(&*Sites.F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Counters::add(Entry, First, Entry.getInt64(0));
  for (const BranchSites::Choice &C : Sites.Choices) {
    if (isa<BranchInst, SelectInst>(C.At))
      countCondition(*C.At, First, C.First);
    for (unsigned Way = 0; Way < C.Ways; ++Way)
      if (auto *Switch = dyn_cast<SwitchInst>(C.At))
        countCase(*Switch, Way, First, C.First + Way);
      else if (auto *Jump = dyn_cast<IndirectBrInst>(C.At))
        countJump(*Jump, Way, First, C.First + Way);
  }
}

static void countTargets(Function &F, const IndirectCalls &Sites, Counters &Table,
                         DenseMap<FunctionType *, Constant *> &Lists) {
  Module &M = *F.getParent();
  Constant *First = Table.allot(F, {Sites.Shape, Sites.Size, {}});
  for (const IndirectCalls::Call &Call : Sites.Calls) {
    IRBuilder<> At(Call.At);
    Constant *&List = Lists[Call.At->getFunctionType()];
    if (!List) {
      SmallVector<Constant *> Callees(Call.Callees);
      auto *Type = ArrayType::get(At.getPtrTy(), Callees.size());
      List = new GlobalVariable(M, Type, true, GlobalValue::PrivateLinkage,
                                ConstantArray::get(Type, Callees), "milestone.targets");
    }
    Value *Index =
        At.CreateCall(M.getFunction("milestone.find"),
                      {Call.At->getCalledOperand(), List, At.getInt64(Call.Callees.size())});
    Counters::add(At, At.CreateConstGEP1_64(At.getInt64Ty(), First, Call.First), Index);
  }
}

void countBranches(Module &M, ModuleAnalysisManager &Analyses, int Tag) {
  if (M.getProfileSummary(/*IsCS=*/false) || !Counters::workIn(M))
    return;
  prepareForCounts(M, Analyses);
  Targets Known = targetsIn(M);
  SmallVector<Function *> Counted(make_pointer_range(make_filter_range(M, takesCounts)));
  Counters Table(M, "branches", Tag);
  Table.link(Find);
  DenseMap<FunctionType *, Constant *> Lists;
  for (Function *F : Counted) {
    BranchSites Branches(*F);
    IndirectCalls Calls(Branches, Known);
    countChoices(Branches, Table);
    if (Calls.Size > 0)
      countTargets(*F, Calls, Table, Lists);
  }
  Table.finish();
}

} // namespace milestone
