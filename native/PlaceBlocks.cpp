#include "native/PlaceBlocks.h"

#include "native/InstructionBytes.h"

#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

#include <numeric>
#include <random>

using namespace llvm;

namespace milestone {
namespace {

constexpr int None = -1;

/// Blocks that must stay together, because LLVM cannot rewrite how each runs into the next.
struct Run {
  SmallVector<MachineBasicBlock *, 1> Blocks;
  /// Without the branches at its end.
  int Bytes = 0;
  /// The runs that it goes on to: under a condition, and otherwise.
  int Taken = None;
  int Otherwise = None;
  bool Reversible = false;
  /// On Thumb, whether a short forward branch can absorb the comparison, as CBZ does.
  bool TestsZero = false;
  /// What it costs unless it comes last: on x86-64, the unwind rules that undo an epilogue.
  int BytesUnlessLast = 0;
  /// On Thumb, the targets of its jump table, which must follow it closely.
  SmallVector<int, 0> Cases;
  SmallVector<int, 4> Neighbours;
};

/// Estimates the bytes of the branches under an order of the runs.
class BranchCosts {
public:
  BranchCosts(ArrayRef<Run> Runs, bool IsX86)
      : Runs(Runs), IsX86(IsX86), Starts(Runs.size()), Branches(Runs.size()) {}

  /// The bytes if every branch were short, which is quick to count.
  int shortest(ArrayRef<int> Order) {
    int Total = 0;
    for (auto [Place, Index] : enumerate(Order)) {
      const Run &R = Runs[Index];
      int Next = Place + 1 < Order.size() ? Order[Place + 1] : None;
      Branches[Index] = 2 * (R.Taken != None && R.Taken != Next) +
                        2 * (R.Otherwise != None && R.Otherwise != Next);
      Total += Branches[Index];
    }
    return Total;
  }

  /// Must follow `shortest` on the same order. Gives up early on an order well above the limit.
  int of(ArrayRef<int> Order, int Limit) {
    // A branch's length moves the targets of others. Two rounds from the shortest come close.
    int Total = 0;
    bool Moved = true;
    for (int Round = 0; Round < 2 && Moved && Total - 4 <= Limit; ++Round) {
      int Offset = Total = 0;
      Moved = false;
      for (int Index : Order) {
        Starts[Index] = Offset;
        Offset += Runs[Index].Bytes + Branches[Index];
      }
      for (auto [Place, Index] : enumerate(Order)) {
        int Next = Place + 1 < Order.size() ? Order[Place + 1] : None;
        int Bytes = Runs[Index].Otherwise == Next
                        ? branches(Index, Next, false)
                        : std::min(branches(Index, Next, false), branches(Index, Next, true));
        Moved |= std::exchange(Branches[Index], Bytes) != Bytes;
        Total += Bytes + (Next == None ? 0 : Runs[Index].BytesUnlessLast);
      }
    }
    return Total;
  }

  /// Under the last order estimated, whether a run with two branches should swap their targets.
  bool prefersReversed(int Index) const {
    return branches(Index, None, true) < branches(Index, None, false);
  }

private:
  int branches(int Index, int Next, bool Reversed) const {
    const Run &R = Runs[Index];
    if (Reversed && !R.Reversible)
      return INT_MAX;
    int End = Starts[Index] + R.Bytes;
    int Taken = Reversed ? R.Otherwise : R.Taken;
    int Otherwise = Reversed ? R.Taken : R.Otherwise;
    int Bytes = Taken == None ? 0 : conditional(Starts[Taken] - End, R.TestsZero);
    if (Otherwise != None && Otherwise != Next)
      Bytes += jump(Starts[Otherwise] - End - Bytes);
    int Farthest = 0;
    for (int Case : R.Cases) {
      Bytes += Starts[Case] < End ? 4 : 0;
      Farthest = std::max(Farthest, Starts[Case] - End);
    }
    return Bytes + (Farthest > 490 ? static_cast<int>(R.Cases.size()) : 0);
  }

  int conditional(int Distance, bool TestsZero) const {
    if (IsX86)
      return isInt<8>(Distance - 2) ? 2 : 6;
    return TestsZero && Distance >= 4 && Distance <= 128 ? 0 : isInt<9>(Distance - 4) ? 2 : 4;
  }

  int jump(int Distance) const {
    if (IsX86)
      return isInt<8>(Distance - 2) ? 2 : 5;
    return isInt<12>(Distance - 4) ? 2 : 4;
  }

  ArrayRef<Run> Runs;
  bool IsX86;
  std::vector<int> Starts;
  std::vector<int> Branches;
};

/// Moves a stretch of runs next to a run that one of them branches to or from. The entry stays.
void moveStretch(ArrayRef<Run> Runs, std::vector<int> &Order, std::minstd_rand &Dice) {
  auto Below = [&](size_t Limit) { return static_cast<int>(Dice() % Limit); };
  int Count = static_cast<int>(Order.size());
  auto Joins = [&](int Place) {
    if (Place <= 0 || Place >= Count)
      return false;
    const Run &Before = Runs[Order[Place - 1]];
    return Before.Taken == Order[Place] || Before.Otherwise == Order[Place];
  };
  // A cut where one run falls into the next costs a jump, so most cuts move on to a free place.
  auto Cut = [&](int Place, int Direction) {
    for (int Gaps = Below(4) == 0 ? 1 : 0; Place > 1 && Place < Count; Place += Direction)
      if (Joins(Place) ? Below(4) == 0 : Gaps-- == 0)
        break;
    return Place;
  };
  int Chosen = 1 + Below(Count - 1);
  ArrayRef<int> Neighbours = Runs[Order[Chosen]].Neighbours;
  if (Neighbours.empty())
    return;
  auto Start = Order.begin();
  int Near = static_cast<int>(find(Order, Neighbours[Below(Neighbours.size())]) - Start);
  int Begin = Below(3) == 0 ? Chosen : Cut(Chosen, -1);
  int End = Below(3) == 0 ? Chosen + 1 : Cut(Chosen + 1, 1);
  int After = Below(2);
  int To = std::max(1, Below(2) == 0 ? Near + After : Cut(Near + After, 2 * After - 1));
  if (To < Begin)
    std::rotate(Start + To, Start + Begin, Start + End);
  else if (To > End)
    std::rotate(Start + Begin, Start + End, Start + To);
}

class Placement {
public:
  explicit Placement(MachineFunction &MF)
      : MF(MF), Target(*MF.getSubtarget().getInstrInfo()),
        IsX86(MF.getTarget().getTargetTriple().isX86()) {
    bool Continues = false;
    for (MachineBasicBlock &Block : MF) {
      if (!Continues)
        Runs.emplace_back();
      Runs.back().Blocks.push_back(&Block);
      RunOf[&Block] = static_cast<int>(Runs.size()) - 1;
      Continues = !Exit(Block, Target).IsKnown && Block.canFallThrough();
    }
    for (auto [Index, R] : enumerate(Runs))
      describe(R, static_cast<int>(Index));
  }

  void improve(int Effort) {
    // Each move is estimated in full, so a function of many blocks gets no more than one of these.
    constexpr size_t MostBlocks = 200;
    std::vector<int> Order(Runs.size());
    std::iota(Order.begin(), Order.end(), 0);
    BranchCosts Costs(Runs, IsX86);
    int Shortest = Costs.shortest(Order);
    int Bytes = Costs.of(Order, INT_MAX);
    std::vector<int> Best = Order;
    std::vector<int> Tried;
    std::minstd_rand Dice;
    // A move that costs nothing is taken, since it may open the way to a better one.
    for (size_t Moves = Runs.size() > 2 ? Effort * std::min(Runs.size(), MostBlocks) : 0; Moves > 0;
         --Moves) {
      Tried = Order;
      moveStretch(Runs, Tried, Dice);
      if (Tried == Order || crossesPrologue(Tried))
        continue;
      // A further jump can only pay by shortening other branches, and two hardly ever do.
      int ShortestNow = Costs.shortest(Tried);
      if (ShortestNow > Shortest + 2)
        continue;
      if (int Now = Costs.of(Tried, Bytes); Now <= Bytes) {
        Order.swap(Tried);
        Shortest = ShortestNow;
        if (std::exchange(Bytes, Now) > Now)
          Best = Order;
      }
    }
    Costs.shortest(Best);
    Costs.of(Best, INT_MAX);
    rearrange(Best, Costs);
  }

private:
  /// How a block ends, as far as LLVM can tell.
  struct Exit {
    Exit(MachineBasicBlock &Block, const TargetInstrInfo &Target)
        : IsKnown(!Target.analyzeBranch(Block, True, False, Condition)) {}
    MachineBasicBlock *True = nullptr;
    MachineBasicBlock *False = nullptr;
    SmallVector<MachineOperand, 4> Condition;
    bool IsKnown;
  };

  /// Unwind rules hold from their address on, and only on x86 does LLVM mend them to suit the
  /// order. Elsewhere each block keeps its side of a prologue that is not in the entry block.
  bool crossesPrologue(ArrayRef<int> Order) const {
    return Order[Prologue] != Prologue ||
           any_of(Order.take_front(Prologue), [&](int Index) { return Index > Prologue; });
  }

  bool testsZero(const MachineBasicBlock &Block, const Exit &E) const {
    // The condition starts with Arm's code for it, in which 0 and 1 are EQ and NE.
    if (IsX86 || !E.Condition[0].isImm() || E.Condition[0].getImm() > 1)
      return false;
    for (const MachineInstr &MI : reverse(Block))
      if (MI.isCompare())
        return Target.getName(MI.getOpcode()) == "tCMPi8" && MI.getOperand(1).getImm() == 0;
    return false;
  }

  void describe(Run &R, int Index) {
    MachineBasicBlock &Last = *R.Blocks.back();
    Exit E(Last, Target);
    for (MachineBasicBlock *Block : R.Blocks) {
      for (const MachineInstr &MI : *Block) {
        if (!(Block == &Last && E.IsKnown && MI.isBranch()))
          R.Bytes += static_cast<int>(instructionBytes(MI));
        // Without unwind tables the rules are there only under -g, which must not change the code.
        if (MI.isCFIInstruction() && Block->isReturnBlock())
          R.BytesUnlessLast = IsX86 && MF.getFunction().needsUnwindTableEntry() ? 4 : 0;
        if (!IsX86 && Prologue == 0 && MI.getFlag(MachineInstr::FrameSetup))
          Prologue = Index;
        for (const MachineOperand &Operand : MI.operands())
          if (Operand.isJTI() && MI.isBranch() && !IsX86)
            for (auto *Case : MF.getJumpTableInfo()->getJumpTables()[Operand.getIndex()].MBBs)
              R.Cases.push_back(RunOf[Case]);
      }
      for (MachineBasicBlock *Next : Block->successors()) {
        R.Neighbours.push_back(RunOf[Next]);
        Runs[RunOf[Next]].Neighbours.push_back(Index);
      }
    }
    R.Bytes += static_cast<int>(R.Cases.size());
    if (!E.IsKnown)
      return;
    MachineBasicBlock *Otherwise = E.Condition.empty() ? E.True : E.False;
    Otherwise = Otherwise ? Otherwise : Last.getFallThrough();
    R.Otherwise = Otherwise && !Otherwise->isEHPad() ? RunOf[Otherwise] : None;
    if (!E.Condition.empty()) {
      R.Taken = RunOf[E.True];
      R.TestsZero = testsZero(Last, E);
      R.Reversible = R.Otherwise != None && !Target.reverseBranchCondition(E.Condition);
    }
  }

  void rearrange(ArrayRef<int> Order, const BranchCosts &Costs) {
    SmallVector<MachineBasicBlock *> Followers;
    for (const Run &R : Runs)
      Followers.push_back(R.Blocks.back()->getNextNode());
    for (int Index : Order)
      for (MachineBasicBlock *Block : Runs[Index].Blocks)
        MF.splice(MF.end(), Block);
    for (int Index : Order) {
      MachineBasicBlock &Last = *Runs[Index].Blocks.back();
      if (!Exit(Last, Target).IsKnown)
        continue;
      Last.updateTerminator(Followers[Index]);
      Exit E(Last, Target);
      if (!E.IsKnown || !E.False || E.Condition.empty() ||
          Costs.prefersReversed(Index) == (RunOf[E.True] != Runs[Index].Taken) ||
          Target.reverseBranchCondition(E.Condition))
        continue;
      DebugLoc Line = Last.findBranchDebugLoc();
      Target.removeBranch(Last);
      Target.insertBranch(Last, E.False, E.True, E.Condition, Line);
    }
  }

  MachineFunction &MF;
  const TargetInstrInfo &Target;
  bool IsX86;
  std::vector<Run> Runs;
  /// The run that must keep its place.
  int Prologue = 0;
  DenseMap<const MachineBasicBlock *, int> RunOf;
};

} // namespace

void placeBlocks(MachineFunction &MF, int Effort) {
  if (!MF.hasInlineAsm() && !MF.hasEHFunclets() && !MF.hasBBSections())
    Placement(MF).improve(Effort);
}

} // namespace milestone
