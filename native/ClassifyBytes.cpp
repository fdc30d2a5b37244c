#include "native/ClassifyBytes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/Local.h"

#include <bitset>

using namespace llvm;

namespace milestone {
namespace {

constexpr unsigned Bytes = 256;
constexpr unsigned MaxDepth = 8;
constexpr unsigned MaxBlocks = 16;
constexpr unsigned FewClasses = 8;
using ByteSet = std::bitset<Bytes>;

/// Arithmetic that has no effect and cannot trap.
bool isPlain(const Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  return I && I->getType()->isIntegerTy() && !I->isIntDivRem() &&
         isa<BinaryOperator, ICmpInst, SelectInst, ZExtInst, SExtInst, TruncInst>(I);
}

/// Collects the values that V is computed from.
void collectInputs(Value *V, SmallPtrSetImpl<Value *> &Inputs, unsigned Depth = 0) {
  if (isa<ConstantInt>(V))
    return;
  if (!isPlain(V) || Depth == MaxDepth) {
    Inputs.insert(V);
    return;
  }
  for (Value *Operand : cast<Instruction>(V)->operands())
    collectInputs(Operand, Inputs, Depth + 1);
}

Value *conditionOf(BasicBlock &Block) {
  Instruction *End = Block.getTerminator();
  if (auto *Switch = dyn_cast<SwitchInst>(End))
    return Switch->getCondition();
  auto *Branch = dyn_cast<BranchInst>(End);
  return Branch && Branch->isConditional() ? Branch->getCondition() : nullptr;
}

/// A profile, or the programmer, knows better which bytes are usual.
bool isWeighed(BasicBlock &Block) {
  return Block.getTerminator()->hasMetadata(LLVMContext::MD_prof) ||
         Block.getTerminator()->hasMetadata(LLVMContext::MD_unpredictable);
}

/// The one byte that V depends on, or null.
Value *byteBehind(Value *V) {
  if (!V)
    return nullptr;
  SmallPtrSet<Value *, 4> Inputs;
  collectInputs(V, Inputs);
  Value *Only = Inputs.size() == 1 ? *Inputs.begin() : nullptr;
  return Only && Only->getType()->isIntegerTy(8) && !isa<Constant>(Only) ? Only : nullptr;
}

/// Whether the byte is compared without a branch, or handed to a function that may do so. That is
/// how a key is decoded in constant time, and a lookup would show the key to the cache.
bool mayBeSecret(Value &Byte) {
  SmallSetVector<Value *, 16> Derived;
  Derived.insert(&Byte);
  auto IsDerived = [&](Value *V) { return isa<Constant>(V) || Derived.contains(V); };
  for (unsigned I = 0; I < Derived.size(); ++I) {
    Value *V = Derived[I];
    auto *Test = dyn_cast<ICmpInst>(V);
    bool IsRangeTest = V->getType()->isIntegerTy(1) && !(Test && Test->isEquality());
    for (User *U : V->users()) {
      auto *Call = dyn_cast<CallBase>(U);
      bool Decodes = Call && Call->arg_size() == 1 && !Call->use_empty();
      bool Masks = IsRangeTest ? isa<SelectInst, CastInst>(U) && !U->getType()->isIntegerTy(1)
                               : isa<BinaryOperator>(V) && isa<LShrOperator, AShrOperator>(U) &&
                                     U->getOperand(0) == V;
      if (Decodes || Masks)
        return true;
      if (isPlain(U) ? all_of(U->operands(), IsDerived) : V == &Byte && isa<PHINode>(U))
        Derived.insert(U);
    }
  }
  return false;
}

/// The same for two values only if they lead to one block, and all between them do too.
uint64_t stretchAt(SwitchInst &Switch, ConstantInt *Outcome) {
  BasicBlock *To = Switch.findCaseValue(Outcome)->getCaseSuccessor();
  bool IsDefault = To == Switch.getDefaultDest();
  uint64_t Below = count_if(Switch.cases(), [&](auto &Case) {
    return Case.getCaseValue()->getValue().ult(Outcome->getValue()) &&
           (Case.getCaseSuccessor() == To) != IsDefault;
  });
  return IsDefault ? Below : Outcome->getLimitedValue() - Below;
}

/// Where a byte leaves the tests.
struct Exit {
  BasicBlock *From = nullptr;
  BasicBlock *To = nullptr;
  /// A hash of the branches that it took.
  uint64_t Path = 0;

  bool joins(const Exit &Other) const {
    auto Agrees = [&](PHINode &Phi) {
      return Phi.getIncomingValueForBlock(From) == Phi.getIncomingValueForBlock(Other.From);
    };
    return To == Other.To && (From == Other.From || all_of(To->phis(), Agrees));
  }
};

/// The blocks, from Root on, that do nothing but test one byte.
class Tests {
public:
  Tests(BasicBlock &Root, Value &Byte) : Root(Root), Byte(Byte) {
    Blocks.insert(&Root);
    for (unsigned I = 0; I < Blocks.size(); ++I)
      for (BasicBlock *Next : successors(Blocks[I]))
        if (Blocks.size() < MaxBlocks && onlyTests(*Next))
          Blocks.insert(Next);
  }

  /// No exit if a condition cannot be folded.
  Exit follow(unsigned Number) const {
    Constant *Known = ConstantInt::get(Byte.getType(), Number);
    uint64_t Path = 0;
    for (BasicBlock *From = &Root;;) {
      auto *Outcome = dyn_cast_or_null<ConstantInt>(fold(conditionOf(*From), Known));
      if (!Outcome)
        return {};
      auto *Switch = dyn_cast<SwitchInst>(From->getTerminator());
      BasicBlock *To = Switch ? Switch->findCaseValue(Outcome)->getCaseSuccessor()
                              : From->getTerminator()->getSuccessor(Outcome->isZero());
      Path = (Path * Bytes + (Switch ? stretchAt(*Switch, Outcome) : Outcome->isZero())) * 31 +
             (find(Blocks, To) - Blocks.begin());
      if (To == &Root || !Blocks.contains(To))
        return {From, To, Path};
      From = To;
    }
  }

  /// Moves what the tests compute into Root, since the code behind them may use it.
  void hoist() const {
    for (BasicBlock *Block : drop_begin(Blocks))
      for (Instruction &I : make_early_inc_range(*Block))
        if (isPlain(&I) && (I.isUsedOutsideOfBlock(Block) || any_of(I.users(), IsaPred<PHINode>)))
          hoist(I);
  }

  ArrayRef<BasicBlock *> blocks() const { return Blocks.getArrayRef(); }

private:
  /// A block comes after all its predecessors, so the tests hold no loop and have one entrance.
  bool onlyTests(BasicBlock &Block) const {
    return !Block.hasAddressTaken() && !isWeighed(Block) &&
           byteBehind(conditionOf(Block)) == &Byte &&
           all_of(predecessors(&Block), [&](BasicBlock *B) { return Blocks.contains(B); }) &&
           all_of(Block.instructionsWithoutDebug(), [&](Instruction &I) {
             return I.isTerminator() || (isPlain(&I) && byteBehind(&I) == &Byte);
           });
  }

  void hoist(Instruction &I) const {
    if (I.getParent() == &Root || !Blocks.contains(I.getParent()))
      return;
    for (Value *Operand : I.operands())
      if (auto *Needed = dyn_cast<Instruction>(Operand))
        hoist(*Needed);
    I.moveBefore(Root.getTerminator());
    I.dropLocation();
  }

  Constant *fold(Value *V, Constant *Known) const {
    if (V == &Byte || isa<Constant>(V))
      return V == &Byte ? Known : cast<Constant>(V);
    auto *I = cast<Instruction>(V);
    SmallVector<Constant *, 3> Operands;
    for (Value *Operand : I->operands())
      if (!Operands.emplace_back(fold(Operand, Known)))
        return nullptr;
    return ConstantFoldInstOperands(I, Operands, Root.getModule()->getDataLayout());
  }

  BasicBlock &Root;
  Value &Byte;
  SmallSetVector<BasicBlock *, 8> Blocks;
};

/// How much of a text a byte makes up, roughly.
unsigned commonness(unsigned Byte) {
  char C = static_cast<char>(Byte);
  return C == ' ' ? 100 : isLower(C) ? 25 : isAlnum(C) ? 3 : isPrint(C) ? 1 : 0;
}

/// How many stretches of consecutive bytes the set is made of. Each takes stock a comparison.
unsigned stretchesOf(const ByteSet &Set) {
  unsigned Count = 0;
  for (unsigned Byte = 0; Byte < Bytes; ++Byte)
    Count += Set[Byte] && !Set[(Byte + 1) % Bytes];
  return Count;
}

/// A function's sets, eight to a table.
class Tables {
public:
  Value *contains(IRBuilder<> &Builder, const ByteSet &Set, Value *Byte) {
    size_t Index = find(Sets, Set) - Sets.begin();
    if (Index == Sets.size())
      add(*Builder.GetInsertBlock()->getModule(), Set);
    Value *Place = Builder.CreateInBoundsGEP(Builder.getInt8Ty(), Globals[Index / 8],
                                             Builder.CreateZExt(Byte, Builder.getInt32Ty()));
    Value *Entry = Builder.CreateLoad(Builder.getInt8Ty(), Place);
    return Builder.CreateIsNotNull(Builder.CreateAnd(Entry, 1U << Index % 8));
  }

private:
  void add(Module &M, const ByteSet &Set) {
    size_t Table = Sets.size() / 8;
    Sets.push_back(Set);
    std::array<uint8_t, Bytes> Entries{};
    for (size_t Index = Table * 8; Index < Sets.size(); ++Index)
      for (unsigned Byte = 0; Byte < Bytes; ++Byte)
        Entries[Byte] |= Sets[Index][Byte] << Index % 8;
    Constant *Contents = ConstantDataArray::get(M.getContext(), Entries);
    if (Table == Globals.size()) {
      Globals.push_back(new GlobalVariable(M, Contents->getType(), true,
                                           GlobalValue::PrivateLinkage, Contents, "byte.classes"));
      Globals.back()->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
      Globals.back()->setAlignment(Align(1));
    }
    Globals[Table]->setInitializer(Contents);
  }

  SmallVector<ByteSet> Sets;
  SmallVector<GlobalVariable *> Globals;
};

/// Puts a lookup before the tests, if that spares most of a text several branches.
bool bypass(BasicBlock &Root, Value &Byte, const Tests &Run, const LoopInfo &Loops, Tables &Known) {
  SmallVector<std::pair<Exit, ByteSet>> Classes;
  std::array<uint64_t, Bytes> Paths{};
  for (unsigned Number = 0; Number < Bytes; ++Number) {
    Exit Way = Run.follow(Number);
    if (!Way.To)
      return false;
    Paths[Number] = Way.Path;
    auto *Class = find_if(Classes, [&](auto &Other) { return Other.first.joins(Way); });
    (Class == Classes.end() ? Classes.emplace_back(Way, ByteSet()) : *Class).second.set(Number);
  }
  auto Share = [](const ByteSet &Set) {
    unsigned Sum = 0;
    for (unsigned Number = 0; Number < Bytes; ++Number)
      Sum += Set[Number] ? commonness(Number) : 0;
    return Sum;
  };
  std::swap(Classes.front(), *max_element(Classes, [&](auto &A, auto &B) {
              return Share(A.second) < Share(B.second);
            }));
  auto [Usual, Ordinary] = Classes.front();
  unsigned Others = Share(~Ordinary);
  if (Classes.size() < 2 || Share(Ordinary) < 2 * Others || stretchesOf(Ordinary) < 2)
    return false;

  // Where ordinary text takes one path, nothing is mispredicted, and that may be by design.
  SmallSet<uint64_t, 4> Taken;
  for (unsigned Number = 0; Number < Bytes; ++Number)
    if (Ordinary[Number] && commonness(Number) > 0)
      Taken.insert(Paths[Number]);
  if (Taken.size() < 2 || mayBeSecret(Byte))
    return false;

  // An interpreter's switch has many cases, and its default, which leaves the loop, is an error.
  if (Classes.size() > FewClasses && !Loops.getLoopFor(&Root)->contains(Usual.To))
    return false;

  Run.hoist();
  BasicBlock *Rest = Root.splitBasicBlock(Root.getTerminator());
  Instruction *Jump = Root.getTerminator();
  IRBuilder<> Builder(Jump);
  auto Reach = [&](const Exit &Way) {
    for (PHINode &Phi : Way.To->phis())
      Phi.addIncoming(Phi.getIncomingValueForBlock(Way.From == &Root ? Rest : Way.From), &Root);
    return Way.To;
  };
  // With two classes the lookup says all, and the tests can go.
  bool Decides = Classes.size() == 2 && Classes.back().first.To != Usual.To;
  // Tests may have one outcome for an undefined byte, but an address must be defined.
  Value *IsOrdinary = Known.contains(Builder, Ordinary, Builder.CreateFreeze(&Byte));
  BasicBlock *Unusual = Decides ? Reach(Classes.back().first) : Rest;
  Builder.CreateCondBr(
      IsOrdinary, Reach(Usual), Unusual,
      MDBuilder(Root.getContext()).createBranchWeights(Share(Ordinary), Others + 50));
  Jump->eraseFromParent();
  return true;
}

} // namespace

PreservedAnalyses ClassifyBytesPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  // Who forbids tables may be running where constants cannot be read.
  if (F.hasOptSize() || F.hasSection() || F.getFnAttribute("no-jump-tables").getValueAsBool())
    return PreservedAnalyses::all();
  const LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  SmallPtrSet<BasicBlock *, 16> Done;
  Tables Known;
  for (BasicBlock *Block : to_vector(ReversePostOrderTraversal<Function *>(&F))) {
    if (!Loops.getLoopFor(Block) || Done.contains(Block) || isWeighed(*Block))
      continue;
    Value *Byte = byteBehind(conditionOf(*Block));
    if (!Byte)
      continue;
    Tests Run(*Block, *Byte);
    if (bypass(*Block, *Byte, Run, Loops, Known))
      Done.insert(Run.blocks().begin(), Run.blocks().end());
  }
  if (Done.empty())
    return PreservedAnalyses::all();
  removeUnreachableBlocks(F);
  return PreservedAnalyses::none();
}

} // namespace milestone
