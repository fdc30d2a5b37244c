#include "native/CodegenGate.h"

#include "native/LoopSteering.h"
#include "native/MachineSlots.h"
#include "native/Settings.h"

#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace milestone {

// On every target this function pass follows the code generator's loop passes.
static constexpr StringLiteral AfterLoopPasses = "Expand memcmp() to load/stores";

/// In Arm state, as opposed to Thumb, a shift is a move with a shifted operand and has no other
/// form.
static StringRef withheldOption(const Module &M) {
  bool ByDefault = Triple(M.getTargetTriple()).isARM();
  auto IsInArmState = [&](const Function &F) {
    StringRef Features = F.getFnAttribute("target-features").getValueAsString();
    return ByDefault || Features.contains("-thumb-mode");
  };
  return any_of(M, IsInArmState) ? "disable-shifter-op" : "";
}

CodegenGate::CodegenGate(const Plan &P, Module &M) : P(P), M(M), Withheld(withheldOption(M)) {
  abandon();
  if (P.has([](const Step &S) { return S.Where == Point::Codegen; }))
    M.getContext().setOptPassGate(*this);
  if (P.has([](const Step &S) { return S.Where == Point::Codegen && S.What == Verb::Run; }))
    machine_slots::open(Triple(M.getTargetTriple()));
}

CodegenGate::~CodegenGate() { abandon(); }

void CodegenGate::abandon() {
  settings::restore();
  machine_slots::close();
}

const Step *CodegenGate::stepThatRuns(StringRef Pass, const Function &F) {
  const auto *Gate = dynamic_cast<CodegenGate *>(&F.getContext().getOptPassGate());
  if (!Gate || F.hasOptNone())
    return nullptr;
  for (const Step &S : Gate->P.recipeOf(F.getName()))
    if (S.What == Verb::Run && S.Where == Point::Codegen && S.Text == Pass)
      return &S;
  return nullptr;
}

// LLVM describes a loop as just "loop", but it takes the functions in module order.
Function *CodegenGate::functionOfLoop() const {
  Function *Previous = M.getFunction(Finished);
  auto Next = Previous ? std::next(Previous->getIterator()) : M.begin();
  while (Next != M.end() && Next->isDeclaration())
    ++Next;
  return Next == M.end() ? nullptr : &*Next;
}

// And it takes a function's loops from the end of their preorder, with siblings reversed.
int CodegenGate::siteOfLoop(StringRef Pass, Function &F) {
  auto [Entry, IsNew] = LoopsToCome.try_emplace(Pass);
  std::vector<int> &Sites = Entry->second;
  if (IsNew) {
    DominatorTree Dominators(F);
    LoopInfo Loops(Dominators);
    DenseMap<Loop *, int> SiteOf;
    for (auto [Index, L] : enumerate(loopsInOrder(F, Loops)))
      SiteOf[L] = static_cast<int>(Index) + 1;
    SmallVector<Loop *> Work(Loops.begin(), Loops.end());
    while (!Work.empty()) {
      Loop *L = Work.pop_back_val();
      Sites.push_back(SiteOf[L]);
      Work.append(L->begin(), L->end());
    }
  }
  if (Sites.empty())
    return 0;
  int Site = Sites.back();
  Sites.pop_back();
  return Site;
}

bool CodegenGate::shouldRunPass(StringRef Pass, StringRef Description) {
  Function *Looping = Description == "loop" ? functionOfLoop() : nullptr;
  StringRef Name = Description;
  if (Looping) {
    Name = Looping->getName();
  } else if (!Name.consume_front("function (") || !Name.consume_back(")")) {
    return true;
  } else if (Pass == AfterLoopPasses) {
    Finished = Name;
    LoopsToCome.clear();
  }
  const Recipe &Steps = P.recipeOf(Name);
  if (std::exchange(InForce, &Steps) != &Steps)
    settings::apply(Steps, Point::Codegen, Withheld);
  std::optional<int> Site;
  for (const Step &S : Steps) {
    if (S.What != Verb::Skip || S.Where != Point::Codegen || S.Text != Pass)
      continue;
    if (S.Site != 0 && Looping && !Site)
      Site = siteOfLoop(Pass, *Looping);
    if (S.Site == 0 || S.Site == Site)
      return false;
  }
  return true;
}

} // namespace milestone
