#include "native/Counters.h"
#include "native/Counting.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace milestone {
namespace {

/// A function's totals. Mirrors dev.milestone.lab.counts.Work.
enum Work : uint8_t {
  Integer,
  Multiply,
  Divide,
  FloatAdd,
  FloatMultiply,
  Branch,
  Call,
  Load,
  Store,
  // A function's first counters are for these four. Its blocks' follow.
  BlockBytes,
  FirstLevelMiss,
  SecondLevelMiss,
  LastLevelMiss,
  // What vector instructions do beyond their first lane.
  IntegerLane,
  MultiplyLane,
  DivideLane,
  FloatAddLane,
  FloatMultiplyLane,
  Kinds
};

using Totals = std::vector<uint64_t>;

// The cache sees one line of 64 bytes in each page, the one at 2368. So the random placing of pages
// cannot change which accesses it sees, and being fully associative, nor what it makes of them.
constexpr uint64_t Sampling = 64;
constexpr uint64_t LineInPage = 4096 - 64;
constexpr uint64_t SampledLine = 2368;

// Each level is first in, first out: a line stays until the level has missed as often as it has
// lines, which for 32 KiB, 1 MiB and 8 MiB is 8, 256 and 2048 sampled ones. A row holds when each
// level drops a page's line; the last row holds the misses so far. All modules share the table.
constexpr StringLiteral Cache = R"(
@milestone_cache = weak global [1048577 x [4 x i64]] zeroinitializer
@milestone.lines = private constant [3 x i64] [i64 8, i64 256, i64 2048]

define void @milestone.touch(ptr %start, i64 %bytes, ptr %misses) noinline nounwind {
entry:
  %from = ptrtoint ptr %start to i64
  %to = add i64 %from, %bytes
  %fromShifted = add i64 %from, 1664
  %firstPage = lshr i64 %fromShifted, 12
  br label %pages
pages:
  %page = phi i64 [%firstPage, %entry], [%nextPage, %hit]
  %pageStart = shl i64 %page, 12
  %line = add i64 %pageStart, 2368
  %isTouched = icmp ult i64 %line, %to
  %row = and i64 %page, 1048575
  br i1 %isTouched, label %levels, label %done
levels:
  %level = phi i64 [0, %pages], [%nextLevel, %miss]
  %expiryAt = getelementptr [4 x i64], ptr @milestone_cache, i64 %row, i64 %level
  %clockAt = getelementptr [4 x i64], ptr @milestone_cache, i64 1048576, i64 %level
  %expiry = load i64, ptr %expiryAt
  %clock = load i64, ptr %clockAt
  %isHeld = icmp ugt i64 %expiry, %clock
  br i1 %isHeld, label %hit, label %miss
miss:
  %later = add i64 %clock, 1
  store i64 %later, ptr %clockAt
  %linesAt = getelementptr i64, ptr @milestone.lines, i64 %level
  %lines = load i64, ptr %linesAt
  %newExpiry = add i64 %later, %lines
  store i64 %newExpiry, ptr %expiryAt
  %counter = getelementptr i64, ptr %misses, i64 %level
  %count = load i64, ptr %counter
  %more = add i64 %count, 1
  store i64 %more, ptr %counter
  %nextLevel = add i64 %level, 1
  %isLast = icmp eq i64 %nextLevel, 3
  br i1 %isLast, label %hit, label %levels
hit:
  %nextPage = add i64 %page, 1
  br label %pages
done:
  ret void
}
)";

Work classOfIntrinsic(Intrinsic::ID Id, const Type &Result) {
  switch (Id) {
  case Intrinsic::masked_load:
  case Intrinsic::masked_gather:
    return Load;
  case Intrinsic::masked_store:
  case Intrinsic::masked_scatter:
    return Store;
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return FloatMultiply;
  case Intrinsic::sqrt:
    return Divide;
  case Intrinsic::smul_with_overflow:
  case Intrinsic::umul_with_overflow:
    return Multiply;
  default:
    return Result.isFPOrFPVectorTy() ? FloatAdd : Integer;
  }
}

Work classOf(const Instruction &I) {
  if (const auto *Known = dyn_cast<IntrinsicInst>(&I); Known && !isa<MemIntrinsic>(I))
    return classOfIntrinsic(Known->getIntrinsicID(), *I.getType());
  if (isa<CallBase>(I))
    return Call;
  if (I.isTerminator())
    return Branch;
  if (isa<LoadInst>(I))
    return Load;
  if (I.mayWriteToMemory())
    return Store;
  // The code generator multiplies or shifts to divide by a constant.
  if (I.isIntDivRem())
    return isa<Constant>(I.getOperand(1)) ? Multiply : Divide;
  switch (I.getOpcode()) {
  case Instruction::Mul:
    return Multiply;
  case Instruction::FMul:
    return FloatMultiply;
  case Instruction::FDiv:
  case Instruction::FRem:
    return Divide;
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FCmp:
    return FloatAdd;
  default:
    return Integer;
  }
}

/// Whether it becomes no machine instruction. Block placement removes most plain jumps, and a
/// return is counted on entry.
bool isFree(const Instruction &I, const TargetTransformInfo &Costs) {
  if (const auto *Jump = dyn_cast<BranchInst>(&I))
    return Jump->isUnconditional();
  if (isa<PHINode, AllocaInst, UnreachableInst, ReturnInst>(I))
    return true;
  return !I.isTerminator() && !isa<LoadInst, StoreInst, MemIntrinsic>(I) &&
         Costs.getInstructionCost(&I, TargetTransformInfo::TCK_SizeAndLatency) == 0;
}

void tally(const Instruction &I, const TargetTransformInfo &Costs, Totals &Sum) {
  if (isFree(I, Costs))
    return;
  Work Class = classOf(I);
  Type *Data = Class == Store || isa<CmpInst>(I) ? nullptr : I.getType();
  if (!Data && I.getNumOperands() > 0)
    Data = I.getOperand(0)->getType();
  auto *Vector = dyn_cast_or_null<VectorType>(Data);
  if (!Vector || Class == Call || isa<InsertElementInst>(I)) {
    ++Sum[Class];
    return;
  }
  uint64_t Lanes = Vector->getElementCount().getKnownMinValue();
  const auto *Known = dyn_cast<IntrinsicInst>(&I);
  bool IsByLane = I.isIntDivRem() && Class == Divide;
  IsByLane |= Known && is_contained({Intrinsic::masked_gather, Intrinsic::masked_scatter},
                                    Known->getIntrinsicID());
  uint64_t Parts =
      IsByLane ? Lanes : std::clamp<uint64_t>(Costs.getNumberOfParts(Vector), 1, Lanes);
  Sum[Class] += Parts;
  if (Class <= FloatMultiply)
    Sum[IntegerLane + Class] += Lanes - Parts;
}

Value *addressOf(Instruction &I) {
  if (auto *Known = dyn_cast<IntrinsicInst>(&I)) {
    if (Known->getIntrinsicID() == Intrinsic::masked_load)
      return Known->getArgOperand(0);
    return Known->getIntrinsicID() == Intrinsic::masked_store ? Known->getArgOperand(1) : nullptr;
  }
  return getLoadStorePointerOperand(&I);
}

/// The stack's place within a page is random, and its small objects are taken to be in the cache.
bool isSimulated(const Value *Address, const DataLayout &Layout) {
  constexpr uint64_t SmallObject = 4096;
  if (!Address || Address->getType()->getPointerAddressSpace() != 0)
    return false;
  const auto *Local = dyn_cast<AllocaInst>(getUnderlyingObject(Address));
  std::optional<TypeSize> Size = Local ? Local->getAllocationSize(Layout) : std::nullopt;
  return !Size || Size->getKnownMinValue() > SmallObject;
}

void simulate(Instruction &I, Function &Touch, Constant *First) {
  const DataLayout &Layout = I.getDataLayout();
  IRBuilder<> At(&I);
  Value *Misses = At.CreateConstGEP1_64(At.getInt64Ty(), First, FirstLevelMiss - BlockBytes);
  if (auto *Block = dyn_cast<MemIntrinsic>(&I)) {
    auto *Copy = dyn_cast<MemTransferInst>(Block);
    Value *Bytes = At.CreateZExtOrTrunc(Block->getLength(), At.getInt64Ty());
    for (Value *Address : {Copy ? Copy->getRawSource() : nullptr, Block->getRawDest()}) {
      if (Address)
        Counters::add(At, First, At.getInt64(0), Bytes);
      if (isSimulated(Address, Layout))
        At.CreateCall(&Touch, {Address, Bytes, Misses});
    }
  } else if (Value *Address = addressOf(I); isSimulated(Address, Layout)) {
    Value *Line = At.CreateAnd(At.CreatePtrToInt(Address, At.getInt64Ty()), LineInPage);
    At.SetInsertPoint(SplitBlockAndInsertIfThen(
        At.CreateICmpEQ(Line, At.getInt64(SampledLine)), &I, /*Unreachable=*/false,
        MDBuilder(I.getContext()).createUnlikelyBranchWeights()));
    At.CreateCall(&Touch, {Address, At.getInt64(1), Misses});
  }
}

void instrument(Function &F, const TargetTransformInfo &Costs, Counters &Table, Function &Touch) {
  Counters::Record Meaning;
  for (Work Direct : {BlockBytes, FirstLevelMiss, SecondLevelMiss, LastLevelMiss})
    Meaning.Weights.emplace_back(Kinds)[Direct] = Direct == BlockBytes ? 1 : Sampling;
  size_t Counter = Meaning.Weights.size();
  std::vector<Instruction *> Accesses;
  for (BasicBlock &Block : F) {
    Totals &Sum = Meaning.Weights.emplace_back(Kinds);
    for (Instruction &I : Block.instructionsWithoutDebug()) {
      tally(I, Costs, Sum);
      if (I.mayReadOrWriteMemory())
        Accesses.push_back(&I);
    }
  }
  ++Meaning.Weights[Counter][Branch];
  Meaning.Size = Meaning.Weights.size();
  Constant *First = Table.allot(F, Meaning);
  for (BasicBlock &Block : F) {
    IRBuilder<> At(&Block, Block.getFirstNonPHIOrDbgOrAlloca());
    // A counter in a block that only returns would come between a tail call and its return.
    if (Meaning.Weights[Counter] != Totals(Kinds))
      Counters::add(At, First, At.getInt64(Counter));
    ++Counter;
  }
  // An alloca must stay in the entry block to be part of the frame, and that may now be split.
  for (Instruction &I : make_early_inc_range(F.getEntryBlock()))
    if (auto *Local = dyn_cast<AllocaInst>(&I);
        Local && Local->isStaticAlloca() && Local->getPrevNode())
      Local->moveBefore(F.getEntryBlock(), F.getEntryBlock().begin());
  for (Instruction *I : Accesses)
    simulate(*I, Touch, First);
}

} // namespace

void countWork(Module &M, ModuleAnalysisManager &Analyses, int Tag) {
  if (!Counters::workIn(M))
    return;
  auto IsCounted = [](const Function &F) {
    return !F.isDeclarationForLinker() && !F.hasFnAttribute(Attribute::Naked) &&
           !F.hasFnAttribute(Attribute::NoProfile) && !F.getName().starts_with("milestone.");
  };
  SmallVector<Function *> Counted(make_pointer_range(make_filter_range(M, IsCounted)));
  auto &Functions = Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  Counters Table(M, "work", Tag);
  Table.link(Cache);
  for (Function *F : Counted)
    instrument(*F, Functions.getResult<TargetIRAnalysis>(*F), Table,
               *M.getFunction("milestone.touch"));
  Table.finish();
}

} // namespace milestone
