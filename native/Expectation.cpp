// Knuth's estimate of the size of a tree, applied to loop nests. A probe walks the function once,
// runs one iteration of each loop and multiplies by the loop's trips there. The mean over probes
// at evenly spread iterations is right for triangles, tiles and remainders alike.
#include "native/Expectation.h"

#include "native/NominalValues.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"

#include <cmath>

using namespace llvm;

namespace milestone {
namespace {

using BlockCounts = DenseMap<const BasicBlock *, double>;

/// For a loop that data ends. LLVM's odds give about half as many for each exit.
constexpr double MostDataTrips = 64;
/// Odds below these mark a failed assertion, or what the source calls unlikely.
constexpr double ErrorOdds = 0.001;
constexpr double MostCount = 1e18;
constexpr unsigned FewestProbes = 8;
constexpr unsigned MostProbes = 128;
/// Probes times blocks.
constexpr unsigned Effort = 40'000;

double oddsOf(BranchProbability Odds) {
  return static_cast<double>(Odds.getNumerator()) / BranchProbability::getDenominator();
}

/// Where among its iterations a probe takes a loop, from 0 to 1: a Kronecker sequence.
double spread(unsigned Probe, unsigned Depth) {
  constexpr double Primes[] = {5, 2, 3, 7, 11, 13, 19, 23, 29, 31};
  double Step = (1 + std::sqrt(Primes[(Depth - 1) % std::size(Primes)])) / 2;
  return std::fmod(0.5 + Probe * Step, 1);
}

class Probes {
public:
  Probes(const Function &F, const LoopInfo &Loops, const BranchProbabilityInfo &Odds)
      : F(F), Loops(Loops), Odds(Odds), Values(F, Loops) {
    for (const BasicBlock *Block : ReversePostOrderTraversal<const Function *>(&F)) {
      Ranks.try_emplace(Block, Ranks.size());
      const Loop *L = Loops.getLoopFor(Block);
      if (L && L->getHeader() == Block)
        Members[L->getParentLoop()].push_back(Block);
      Members[L].push_back(Block);
    }
    for (const BasicBlock *Block : post_order(&F))
      if (Loops.getLoopFor(Block) ||
          any_of(successors(Block), [&](const BasicBlock *To) { return LeadsToLoop.contains(To); }))
        LeadsToLoop.insert(Block);
  }

  /// Gives the mean executions of each block, and the mean entries of each loop by its header.
  void run(NominalValues::Order Sizes, BlockCounts &Counts, BlockCounts &Entries) {
    unsigned Wanted = std::clamp<unsigned>(Effort / Ranks.size(), FewestProbes, MostProbes);
    unsigned Done = 0;
    do {
      Values.restart(Sizes);
      walk(Done);
      addUp(Counts, Entries);
    } while (++Done < Wanted && Values.usedSample());
    for (BlockCounts *Sums : {&Counts, &Entries})
      for (auto &Sum : *Sums)
        Sum.second /= Done;
  }

  /// Whether any probe found a loop that a counter ends, after more than one trip.
  bool hasCounted() const { return HasCounted; }

private:
  struct Edge {
    const BasicBlock *From;
    const BasicBlock *To;
    double Share;
  };
  /// One iteration of a loop, or the function's body. Shares are of that iteration.
  struct Visit {
    const Loop *L = nullptr;
    size_t NextMember = 0;
    double Entered = 1;
    double Repeats = 0;
    /// 0 if data ends the loop.
    double Trips = 0;
    /// For the branches that test counters, the chance of leaving.
    BlockCounts Leaving = BlockCounts();
    SmallVector<Edge, 2> Exits = {};
  };
  struct Passage {
    double Entered;
    double Trips;
  };

  void walk(unsigned Probe) {
    Shares.clear();
    Passages.clear();
    Reached.clear();
    Shares[&F.getEntryBlock()] = 1;
    Visits.assign(1, Visit());
    while (true) {
      Visit &Current = Visits.back();
      const auto &Blocks = Members[Current.L];
      if (Current.NextMember == Blocks.size()) {
        if (!Current.L)
          return;
        leave();
        continue;
      }
      const BasicBlock *Block = Blocks[Current.NextMember++];
      if (Shares.lookup(Block) == 0)
        continue;
      if (const Loop *L = Loops.getLoopFor(Block); L != Current.L)
        enter(*L, Probe);
      else
        branch(*Block);
    }
  }

  void enter(const Loop &L, unsigned Probe) {
    Visit Inner{&L, 0, std::exchange(Shares[L.getHeader()], 1)};
    Values.enter(L);
    const BasicBlock *Ending = nullptr;
    for (const BasicBlock *Block : Members[&L]) {
      if (Loops.getLoopFor(Block) != &L)
        continue;
      bool IsCounted = true;
      for (const ExitTest &Test : exitTests(*Block, L)) {
        std::optional<uint64_t> Last = Values.lastIteration(L, Test);
        IsCounted &= Last.has_value();
        if (auto Trips = static_cast<double>(Last.value_or(0) + 1);
            Last && (!Ending || Trips < Inner.Trips)) {
          Inner.Trips = Trips;
          Ending = Block;
        }
        Inner.Leaving[Block] =
            IsCounted ? 0 : oddsOf(Odds.getEdgeProbability(Block, exitIndex(*Block, L)));
      }
    }
    HasCounted |= Inner.Trips > 1;
    double Iterations = MostDataTrips / 2;
    if (Ending) {
      Inner.Leaving[Ending] = std::max(Inner.Leaving[Ending], 1.0 / Inner.Trips);
      Iterations = Inner.Trips - !L.isLoopLatch(Ending);
    }
    Values.seek(L, static_cast<uint64_t>(spread(Probe, Visits.size()) * Iterations), true);
    Visits.push_back(std::move(Inner));
  }

  static unsigned exitIndex(const BasicBlock &Block, const Loop &L) {
    return L.contains(Block.getTerminator()->getSuccessor(0));
  }

  void leave() {
    Visit Done = Visits.pop_back_val();
    double Leaves = 0;
    for (const Edge &Exit : Done.Exits)
      Leaves += Exit.Share;
    double Most = Done.Trips > 0 ? Done.Trips : MostDataTrips;
    double Trips = Leaves > 0 ? std::min(Most, 1 + Done.Repeats / Leaves) : Most;
    Passages[Done.L] = {Done.Entered, Trips};
    Values.seek(*Done.L, std::llround(Trips) - 1);
    if (Leaves == 0) {
      // The exits lie on paths that this iteration did not take.
      SmallVector<Loop::Edge> Exits;
      Done.L->getExitEdges(Exits);
      for (auto [From, To] : Exits)
        pass({From, To, Done.Entered / static_cast<double>(Exits.size())});
    }
    for (const Edge &Exit : Done.Exits)
      pass({Exit.From, Exit.To, Done.Entered * (Exit.Share / Leaves)});
  }

  const BasicBlock *decideTest(const BranchInst &Branch) {
    Question Asked = questionOf(*Branch.getCondition(), Loops);
    const ConstantInt *Holds =
        Asked == Question::Data ? nullptr : Values.integer(Branch.getCondition());
    if (!Holds || oddsOf(Odds.getEdgeProbability(Branch.getParent(), Holds->isZero())) < ErrorOdds)
      return nullptr;
    // A size that leads past all the work is likelier out of its range than typical.
    const BasicBlock *Taken = Branch.getSuccessor(Holds->isZero());
    return Asked == Question::Range && !LeadsToLoop.contains(Taken) ? nullptr : Taken;
  }

  /// The successor that sizes and addresses choose, if they do.
  const BasicBlock *decide(const Instruction &Last) {
    if (const auto *Branch = dyn_cast<BranchInst>(&Last); Branch && Branch->isConditional())
      return decideTest(*Branch);
    if (const auto *Switch = dyn_cast<SwitchInst>(&Last))
      if (const ConstantInt *Key = Values.integer(Switch->getCondition()))
        // A key that names no case is more likely a kind of thing than a size.
        if (auto Case = Switch->findCaseValue(Key); Case != Switch->case_default())
          return Case->getCaseSuccessor();
    return nullptr;
  }

  void branch(const BasicBlock &Block) {
    Reached.push_back(&Block);
    double Share = Shares[&Block];
    const Instruction &Last = *Block.getTerminator();
    const Visit &Current = Visits.back();
    if (auto Test = Current.Leaving.find(&Block); Test != Current.Leaving.end()) {
      unsigned Exit = exitIndex(Block, *Current.L);
      pass({&Block, Last.getSuccessor(Exit), Share * Test->second});
      pass({&Block, Last.getSuccessor(1 - Exit), Share * (1 - Test->second)});
    } else if (const BasicBlock *Taken = decide(Last)) {
      pass({&Block, Taken, Share});
    } else {
      // A cycle with several entries is no loop, and counts once: its way back gets no share.
      SmallVector<Edge, 2> Onward;
      double Total = 0;
      for (unsigned Index = 0; Index < Last.getNumSuccessors(); ++Index)
        if (const BasicBlock *To = Last.getSuccessor(Index);
            Ranks[To] > Ranks[&Block] || Loops.isLoopHeader(To)) {
          Onward.push_back({&Block, To, oddsOf(Odds.getEdgeProbability(&Block, Index))});
          Total += Onward.back().Share;
        }
      for (const Edge &E : Onward)
        if (E.Share > 0)
          pass({E.From, E.To, Share * E.Share / Total});
    }
  }

  void pass(const Edge &E) {
    Visit &Current = Visits.back();
    if (E.Share <= 0)
      return;
    if (Current.L && !Current.L->contains(E.To)) {
      Current.Exits.push_back(E);
    } else if (Current.L && E.To == Current.L->getHeader()) {
      Current.Repeats += E.Share;
    } else if (Ranks[E.To] > Ranks[Members[Current.L][Current.NextMember - 1]]) {
      Shares[E.To] += E.Share;
      Values.arrive(*E.From, *E.To, E.Share);
    }
  }

  /// A header was reached before the rest of its loop, and after the headers around it.
  void addUp(BlockCounts &Counts, BlockCounts &Entries) {
    DenseMap<const Loop *, double> Iterations{{nullptr, 1}};
    for (const BasicBlock *Block : Reached) {
      const Loop *L = Loops.getLoopFor(Block);
      if (L && L->getHeader() == Block) {
        double Entered = Iterations[L->getParentLoop()] * Passages[L].Entered;
        Entries[Block] += Entered;
        Iterations[L] = std::min(MostCount, Entered * Passages[L].Trips);
      }
      Counts[Block] += Iterations[L] * Shares[Block];
    }
  }

  const Function &F;
  const LoopInfo &Loops;
  const BranchProbabilityInfo &Odds;
  NominalValues Values;
  /// Places in reverse post-order.
  DenseMap<const BasicBlock *, size_t> Ranks;
  /// Each loop's own blocks and the headers of its children, in that order; null is the function.
  DenseMap<const Loop *, SmallVector<const BasicBlock *>> Members;
  DenseSet<const BasicBlock *> LeadsToLoop;
  bool HasCounted = false;

  SmallVector<Visit> Visits;
  BlockCounts Shares;
  DenseMap<const Loop *, Passage> Passages;
  SmallVector<const BasicBlock *> Reached;
};

void readProfile(const Function &F, const LoopInfo &Loops, const BranchProbabilityInfo &Odds,
                 BlockCounts &Counts, BlockCounts &Entries) {
  BlockFrequencyInfo Frequencies(F, Odds, Loops);
  auto Calls = static_cast<double>(Frequencies.getEntryFreq().getFrequency());
  for (const BasicBlock &Block : F) {
    double Count = static_cast<double>(Frequencies.getBlockFreq(&Block).getFrequency()) / Calls;
    Counts[&Block] = Count;
    for (auto [Index, To] : enumerate(successors(&Block)))
      if (Loops.isLoopHeader(To) && !Loops.getLoopFor(To)->contains(&Block))
        Entries[To] += Count * oddsOf(Odds.getEdgeProbability(&Block, Index));
  }
}

} // namespace

Expectation::Expectation(Function &F, FunctionAnalysisManager &Analyses)
    : Expectation(F, Analyses.getResult<LoopAnalysis>(F),
                  Analyses.getResult<BranchProbabilityAnalysis>(F)) {}

Expectation::Expectation(const Function &F, const LoopInfo &Loops,
                         const BranchProbabilityInfo &Odds) {
  BlockCounts Entries;
  if (auto Calls = F.getEntryCount(); Calls && Calls->getCount() > 0) {
    readProfile(F, Loops, Odds, Counts, Entries);
  } else {
    // Sizes that lead past every loop, as a first above a last does, are the wrong ones.
    using Order = NominalValues::Order;
    Probes Walks(F, Loops, Odds);
    for (Order Sizes : {Order::Falling, Order::Rising, Order::Unknown}) {
      Counts.clear();
      Entries.clear();
      Walks.run(Sizes, Counts, Entries);
      if (Loops.empty() || Walks.hasCounted() || (Sizes == Order::Rising && !Entries.empty()))
        break;
    }
  }
  for (auto [Header, Entered] : Entries)
    if (Entered > 0)
      Trips[Header] = Counts[Header] / Entered;
}

} // namespace milestone
