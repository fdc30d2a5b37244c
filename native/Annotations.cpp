#include "native/Annotations.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace milestone {

static constexpr StringLiteral ListName = "llvm.global.annotations";
static constexpr StringLiteral GoalAttribute = "milestone-goal";

static ConstantArray *entriesOf(GlobalVariable *List) {
  return List && List->hasInitializer() ? dyn_cast<ConstantArray>(List->getInitializer()) : nullptr;
}

/// Empty for a text that is meant for another tool.
static std::optional<StringRef> goalIn(const Value *Constant) {
  StringRef Text;
  if (!getConstantStringInfo(Constant, Text))
    return std::nullopt;
  auto [Tool, Goal] = Text.split(':');
  return Tool.trim().equals_insensitive("milestone") ? std::optional(Goal) : std::nullopt;
}

static std::optional<Annotation> read(Value *Entry) {
  auto *Fields = dyn_cast<ConstantStruct>(Entry);
  if (!Fields || Fields->getNumOperands() < 2)
    return std::nullopt;
  auto *Subject = dyn_cast<GlobalObject>(Fields->getOperand(0)->stripPointerCastsAndAliases());
  std::optional<StringRef> Goal = goalIn(Fields->getOperand(1));
  if (!Subject || !Goal)
    return std::nullopt;
  return Annotation{Subject, *Goal};
}

std::vector<Annotation> annotationsOf(const Module &M) {
  std::vector<Annotation> All;
  if (ConstantArray *Entries = entriesOf(M.getGlobalVariable(ListName)))
    for (Value *Entry : Entries->operand_values())
      if (std::optional<Annotation> Ours = read(Entry))
        All.push_back(*Ours);
  // Those of local variables, parameters and fields are calls in the code.
  for (const Function &Marker : M)
    if (is_contained({Intrinsic::var_annotation, Intrinsic::ptr_annotation},
                     Marker.getIntrinsicID()))
      for (const User *Call : Marker.users())
        if (goalIn(Call->getOperand(1)))
          All.push_back(
              {const_cast<Function *>(cast<Instruction>(Call)->getFunction()), "(misplaced)"});
  return All;
}

void dropAnnotations(Module &M, function_ref<bool(StringRef)> Keeps) {
  GlobalVariable *List = M.getGlobalVariable(ListName);
  ConstantArray *Entries = entriesOf(List);
  if (!Entries)
    return;
  std::vector<Constant *> Kept;
  std::vector<GlobalObject *> Freed;
  for (Value *Entry : Entries->operand_values()) {
    std::optional<Annotation> Ours = read(Entry);
    if (Ours && !Keeps(Ours->Subject->getName()))
      Freed.push_back(Ours->Subject);
    else
      Kept.push_back(cast<Constant>(Entry));
  }
  if (!Kept.empty()) {
    auto *Type = ArrayType::get(Entries->getType()->getElementType(), Kept.size());
    auto *Shorter = new GlobalVariable(M, Type, List->isConstant(), List->getLinkage(),
                                       ConstantArray::get(Type, Kept));
    Shorter->setSection(List->getSection());
    Shorter->takeName(List);
  }
  List->eraseFromParent();
  for (GlobalObject *Subject : Freed)
    Subject->removeDeadConstantUsers();
}

/// A call of a few instructions in a row would be both slower and larger than their copy.
static bool isTrivial(const Function &F) {
  constexpr int Few = 16;
  int Count = 0;
  for (const Instruction &I : instructions(F))
    if (!I.isDebugOrPseudoInst() &&
        (++Count > Few || (isa<CallBase>(I) && cast<CallBase>(I).getCalledFunction() &&
                           !cast<CallBase>(I).getCalledFunction()->isDeclaration())))
      return false;
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> Loops;
  FindFunctionBackedges(F, Loops);
  return Loops.empty();
}

void keepGoalsApart(Function &Caller) {
  for (Instruction &I : instructions(Caller)) {
    auto *Call = dyn_cast<CallBase>(&I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (Callee && !Callee->isDeclaration() && Callee->hasFnAttribute(GoalAttribute) &&
        Callee->getFnAttribute(GoalAttribute) != Caller.getFnAttribute(GoalAttribute) &&
        !Call->hasFnAttr(Attribute::AlwaysInline) && !isTrivial(*Callee))
      Call->setIsNoInline();
  }
}

} // namespace milestone
