#include "native/BranchSites.h"
#include "native/Counting.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/ProfileData/ProfileCommon.h"
#include "llvm/Transforms/Instrumentation.h"
#include "llvm/Transforms/Instrumentation/PGOInstrumentation.h"
#include "llvm/Transforms/Utils/CallPromotionUtils.h"

#include <numeric>

using namespace llvm;

namespace milestone {
namespace {

using Counts = std::vector<uint64_t>;
using BlockRuns = DenseMap<const BasicBlock *, uint64_t>;

/// Hours of a tight loop, and far enough from overflow for LLVM's sums.
constexpr uint64_t LargestCount = uint64_t{1} << 44;

/// Finds the counts for a shape in text such as "1f3a:7,0*2,5 9bc0:4". Zeros at the end may be left
/// out. Gives none if the text is malformed.
Counts parse(StringRef Text, uint32_t Shape, size_t Size) {
  for (StringRef Part : split(Text, ' ')) {
    auto [Name, List] = Part.split(':');
    if (uint32_t Named = 0; Name.getAsInteger(16, Named) || Named != Shape)
      continue;
    Counts Found;
    for (StringRef Item : split(List, ',')) {
      auto [Value, Times] = Item.split('*');
      uint64_t Count = 0;
      uint64_t Repeats = 1;
      if (Value.getAsInteger(10, Count) || (!Times.empty() && Times.getAsInteger(10, Repeats)) ||
          Repeats > Size - Found.size())
        return {};
      Found.insert(Found.end(), Repeats, std::min(Count, LargestCount));
    }
    Found.resize(Size);
    return Found;
  }
  return {};
}

void setWeights(Instruction &Choice, ArrayRef<uint64_t> Ways) {
  uint64_t Most = *max_element(Ways);
  if (Most == 0)
    return;
  SmallVector<uint32_t> Weights;
  for (uint64_t Count : Ways)
    Weights.push_back(scaleBranchCount(Count, calculateCountScale(Most)));
  setBranchWeights(Choice, Weights, /*IsExpected=*/false);
}

/// LLVM derives each block's count from the entry's and the weights, which goes wrong where a loop
/// is irreducible or is left by `exit`. So the entry's count is scaled to make the sum right.
void setEntryCount(Function &F, uint64_t Entries, const BlockRuns &Runs) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  BranchProbabilityInfo Odds(F, Loops);
  BlockFrequencyInfo Frequencies(F, Odds, Loops);
  auto IsJump = [](BasicBlock *From) { return isa<IndirectBrInst>(From->getTerminator()); };
  for (BasicBlock &Block : F)
    if (Frequencies.isIrrLoopHeader(&Block) || any_of(predecessors(&Block), IsJump))
      setIrrLoopHeaderMetadata(F.getParent(), Block.getTerminator(), Runs.lookup(&Block));
  Frequencies.calculate(F, Odds, Loops);
  double Counted = 0;
  double Derived = 0;
  for (const BasicBlock &Block : F) {
    Counted += static_cast<double>(Runs.lookup(&Block));
    Derived += static_cast<double>(Frequencies.getBlockFreq(&Block).getFrequency());
  }
  double Fitting =
      Counted / Derived * static_cast<double>(Frequencies.getEntryFreq().getFrequency());
  F.setEntryCount(Derived > 0 ? std::llround(std::clamp<double>(Fitting, 1, LargestCount))
                              : Entries);
}

/// By clang's rule: up to three targets, each with 30% of the calls that are left and 5% of all.
void promote(const IndirectCalls::Call &Call, ArrayRef<uint64_t> Calls) {
  uint64_t All = std::accumulate(Calls.begin(), Calls.end(), uint64_t{0});
  uint64_t Left = All;
  auto Order = to_vector(seq(Call.Callees.size()));
  llvm::sort(Order, [&](size_t One, size_t Other) {
    return std::pair(Calls[Other], One) < std::pair(Calls[One], Other);
  });
  for (size_t Index : ArrayRef(Order).take_front(3)) {
    uint64_t Count = Calls[Index];
    Function *Callee = Call.Callees[Index];
    if (Count == 0 || Count * 100 < Left * 30 || Count * 100 < All * 5 ||
        !isLegalToPromote(*Call.At, Callee))
      return;
    pgo::promoteIndirectCall(*Call.At, Callee, Count, Left, false, nullptr);
    Left -= Count;
  }
}

/// One run is not all that a program will do, so only what it never reached is cold. And a small
/// working set keeps LLVM from optimising for size all that is not hot.
void setSummary(Module &M, const ProfileSummary &Whole) {
  SummaryEntryVector Entries;
  for (const ProfileSummaryEntry &Entry : const_cast<ProfileSummary &>(Whole).getDetailedSummary())
    Entries.emplace_back(
        Entry.Cutoff,
        Entry.Cutoff >= static_cast<uint32_t>(ProfileSummaryCutoffCold)
            ? 0
            : std::max<uint64_t>(Entry.MinCount, 1),
        std::min<uint64_t>(Entry.NumCounts, ProfileSummaryLargeWorkingSetSizeThreshold));
  ProfileSummary Summary(ProfileSummary::PSK_Instr, Entries, Whole.getTotalCount(),
                         Whole.getMaxCount(), Whole.getMaxInternalCount(),
                         Whole.getMaxFunctionCount(), Whole.getNumCounts(),
                         Whole.getNumFunctions());
  M.setProfileSummary(Summary.getMD(M.getContext()), ProfileSummary::PSK_Instr);
}

bool skipsProfile(const Step &S) { return S.What == Verb::Skip && S.Text == "use-profile"; }

constexpr StringLiteral Counted = "milestone-counted";

} // namespace

void useProfile(Module &M, ModuleAnalysisManager &Analyses, const Plan &P) {
  if (M.getProfileSummary(/*IsCS=*/false) || P.Counts.empty())
    return;
  prepareForCounts(M, Analyses);
  Targets Known = targetsIn(M);
  InstrProfSummaryBuilder Summary(ProfileSummaryBuilder::DefaultCutoffs);
  std::vector<Function *> Entered;
  for (Function &F : make_filter_range(M, takesCounts)) {
    std::string Text = P.Counts.lookup(F.getName());
    BranchSites Branches(F);
    Counts Ways = parse(Text, Branches.Shape, Branches.Size);
    if (Ways.empty() || Ways[0] == 0 || any_of(P.recipeOf(F.getName()), skipsProfile))
      continue;
    Entered.push_back(&F);
    for (const BranchSites::Choice &C : Branches.Choices)
      setWeights(*C.At, ArrayRef(Ways).slice(C.First, C.Ways));
    BlockRuns Runs;
    Branches.forEachBlock([&](BasicBlock &Block, size_t Counter) {
      Runs[&Block] = std::min(Runs[&Block] + Ways[Counter], LargestCount);
    });
    setEntryCount(F, Ways[0], Runs);
    InstrProfRecord Blocks;
    for (const BasicBlock &Block : F)
      Blocks.Counts.push_back(Runs.lookup(&Block));
    Summary.addRecord(Blocks);

    IndirectCalls Sites(Branches, Known);
    if (Counts Calls = parse(Text, Sites.Shape, Sites.Size); !Calls.empty())
      for (const IndirectCalls::Call &Call : Sites.Calls)
        promote(Call, ArrayRef(Calls).slice(Call.First, Call.Callees.size() + 1));
  }
  if (Entered.empty())
    return;
  setSummary(M, *Summary.getSummary());
  ProfileSummaryInfo &Heat = Analyses.getResult<ProfileSummaryAnalysis>(M);
  Heat.refresh();
  for (Function *F : Entered) {
    F->addFnAttr(Counted);
    if (Heat.isFunctionEntryHot(F))
      F->addFnAttr(Attribute::InlineHint);
  }
}

void forgetSpentCounts(Module &M) {
  for (Function &F : M)
    if (auto Entries = F.getEntryCount();
        Entries && Entries->getCount() == 0 && F.hasFnAttribute(Counted))
      F.setMetadata(LLVMContext::MD_prof, nullptr);
}

} // namespace milestone
