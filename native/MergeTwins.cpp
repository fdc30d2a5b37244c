#include "native/MergeTwins.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StructuralHash.h"
#include "llvm/Support/MD5.h"
#include "llvm/Transforms/Utils/FunctionComparator.h"

#include <map>

using namespace llvm;

namespace milestone {
namespace {

/// Merging callees makes twins of their callers. Each round goes one level up.
constexpr int Rounds = 8;

using Functions = std::vector<Function *>;

/// LLVM's comparator takes all metadata operands for equal, and does not know every constant.
bool isComparable(const Value *Operand) {
  if (isa<MetadataAsValue, ConstantPtrAuth, NoCFIValue>(Operand))
    return false;
  return !isa<ConstantExpr, ConstantAggregate>(Operand) ||
         all_of(cast<Constant>(Operand)->operand_values(), isComparable);
}

/// Assembly may define symbols or count its own copies.
bool canBeShared(const Instruction &I) {
  return isa<NoAliasScopeDeclInst>(I) || all_of(I.operand_values(), [](const Value *Operand) {
           return !isa<InlineAsm>(Operand) && isComparable(Operand);
         });
}

/// The user may count on a function that is noinline, placed or tagged being itself.
bool mayHaveTwin(Function &F) {
  SmallVector<std::pair<unsigned, MDNode *>> Tags;
  F.getAllMetadata(Tags);
  return !F.isDeclarationForLinker() && !F.isInterposable() && F.hasName() &&
         !F.hasFnAttribute(Attribute::NoInline) && !F.hasSection() && !F.hasPrefixData() &&
         !F.hasPrologueData() &&
         all_of(Tags, [](const auto &Tag) { return Tag.first == LLVMContext::MD_dbg; }) &&
         none_of(F, [](const BasicBlock &Block) { return Block.hasAddressTaken(); }) &&
         all_of(instructions(F), canBeShared);
}

/// What the comparator overlooks in a pair of instructions.
bool agreeInDetail(const Instruction &X, const Instruction &Y) {
  if (X.getOpcode() != Y.getOpcode() || X.getType() != Y.getType() ||
      !X.hasSameSubclassOptionalData(&Y) ||
      X.hasMetadata(LLVMContext::MD_nontemporal) != Y.hasMetadata(LLVMContext::MD_nontemporal))
    return false;
  // A variadic callee takes the same arguments in other registers.
  if (const auto *Call = dyn_cast<CallBase>(&X))
    return Call->getFunctionType() == cast<CallBase>(Y).getFunctionType() &&
           (!isa<CallInst>(X) ||
            cast<CallInst>(X).getTailCallKind() == cast<CallInst>(Y).getTailCallKind());
  if (const auto *Pad = dyn_cast<LandingPadInst>(&X))
    return Pad->isCleanup() == cast<LandingPadInst>(Y).isCleanup();
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&X))
    return Update->getAlign() == cast<AtomicRMWInst>(Y).getAlign();
  if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&X))
    return Exchange->getAlign() == cast<AtomicCmpXchgInst>(Y).getAlign();
  return true;
}

/// Pairs the blocks by control flow, as the comparator does, which has found the graphs alike.
bool agreeInDetail(const Function &A, const Function &B) {
  auto Personality = [](const Function &F) {
    return F.hasPersonalityFn() ? F.getPersonalityFn() : nullptr;
  };
  auto BlocksAgree = [](const BasicBlock *X, const BasicBlock *Y) {
    return std::equal(X->begin(), X->end(), Y->begin(), Y->end(),
                      [](const auto &I, const auto &J) { return agreeInDetail(I, J); });
  };
  return A.getFunctionType() == B.getFunctionType() && Personality(A) == Personality(B) &&
         std::equal(df_begin(&A), df_end(&A), df_begin(&B), df_end(&B), BlocksAgree);
}

std::vector<Functions> findTwins(Module &M) {
  using Shaped = std::pair<uint64_t, Function *>;
  GlobalNumberState Numbers;
  auto Precedes = [&](Shaped A, Shaped B) {
    return A.first != B.first ? A.first < B.first
                              : FunctionComparator(A.second, B.second, &Numbers).compare() < 0;
  };
  std::map<Shaped, size_t, decltype(Precedes)> SetOf(Precedes);
  std::vector<Functions> Sets;
  for (Function &F : M) {
    if (!mayHaveTwin(F))
      continue;
    auto [Known, IsNew] = SetOf.try_emplace({StructuralHash(F), &F}, Sets.size());
    if (IsNew)
      Sets.push_back({&F});
    else if (agreeInDetail(*Known->first.second, F))
      Sets[Known->second].push_back(&F);
  }
  llvm::erase_if(Sets, [](const Functions &Set) { return Set.size() < 2; });
  return Sets;
}

/// Whether another function can take its place in every use, after which nobody needs it.
bool isDroppable(Function &F, const SmallPtrSetImpl<GlobalValue *> &Kept) {
  auto IsReplaceable = [&](const Use &U) {
    if (const auto *Call = dyn_cast<CallBase>(U.getUser()); Call && Call->isCallee(&U))
      return true;
    return F.hasGlobalUnnamedAddr() && isa<Instruction, ConstantAggregate>(U.getUser());
  };
  return F.isDiscardableIfUnused() && !Kept.contains(&F) &&
         (!F.hasComdat() || F.getComdat()->getUsers().size() == 1) &&
         all_of(F.uses(), IsReplaceable);
}

/// Whether calls of it reach this very code, whatever the linker and the loader do.
bool isFinal(const Function *F) {
  return F->isDefinitionExact() && F->isDSOLocal() && !F->hasComdat();
}

/// Renames one of several C++ inline functions after them all. Another object's copy of any one of
/// them might not do for the others, but its copy of this name was all of them too. So the linker
/// can still keep one.
void nameAfterAll(Function &Survivor, const Functions &Twins) {
  std::vector<std::string> Names;
  for (Function *F : Twins)
    Names.emplace_back(F->getName());
  llvm::sort(Names);
  MD5::MD5Result Digest = MD5::hash(arrayRefFromStringRef(join(Names, "\n")));
  Survivor.setName(Names.front() + ".merged." + utostr(Digest.low()));
  Survivor.setVisibility(GlobalValue::HiddenVisibility);
  Survivor.setComdat(Survivor.getParent()->getOrInsertComdat(Survivor.getName()));
}

Function *chooseSurvivor(const Functions &Twins, const Functions &Droppable) {
  for (Function *F : Twins)
    if (isFinal(F) && !is_contained(Droppable, F))
      return F;
  if (auto Local = find_if(Droppable, isFinal); Local != Droppable.end())
    return *Local;
  if (Droppable.size() < 2 ||
      !all_of(Droppable, [](Function *F) { return F->hasLinkOnceODRLinkage(); }))
    return nullptr;
  nameAfterAll(*Droppable.front(), Droppable);
  return Droppable.front();
}

bool merge(const Functions &Twins, const SmallPtrSetImpl<GlobalValue *> &Kept) {
  Functions Droppable;
  copy_if(Twins, std::back_inserter(Droppable), [&](Function *F) { return isDroppable(*F, Kept); });
  Function *Survivor = chooseSurvivor(Twins, Droppable);
  llvm::erase(Droppable, Survivor);
  if (!Survivor || Droppable.empty())
    return false;
  // What it knew of aliasing and of values need not hold for the callers of its twins.
  for (Instruction &I : instructions(Survivor))
    I.dropUnknownNonDebugMetadata({LLVMContext::MD_prof, LLVMContext::MD_loop,
                                   LLVMContext::MD_nontemporal, LLVMContext::MD_unpredictable,
                                   I.getContext().getMDKindID("srcloc")});
  for (Function *F : Droppable) {
    if (F->getAlign().valueOrOne() > Survivor->getAlign().valueOrOne())
      Survivor->setAlignment(F->getAlign());
    F->replaceAllUsesWith(Survivor);
    F->eraseFromParent();
  }
  return true;
}

} // namespace

PreservedAnalyses MergeTwinsPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  // Results for a function must not outlive it.
  Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager().clear();
  SmallVector<GlobalValue *> Used;
  collectUsedGlobalVariables(M, Used, /*CompilerUsed=*/false);
  collectUsedGlobalVariables(M, Used, /*CompilerUsed=*/true);
  SmallPtrSet<GlobalValue *, 8> Kept(Used.begin(), Used.end());
  bool Merged = true;
  for (int Round = 0; Round < Rounds && Merged; ++Round) {
    Merged = false;
    for (const Functions &Twins : findTwins(M))
      Merged |= merge(Twins, Kept);
  }
  return PreservedAnalyses::none();
}

} // namespace milestone
