#include "native/ReassignRegisters.h"

#include "native/Annealing.h"
#include "native/EncodingCosts.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterClassInfo.h"

using namespace llvm;

namespace milestone {
namespace {

constexpr unsigned MostColours = 16;

/// A value with a register, or a register that the code names outright and that cannot move.
struct Node {
  explicit Node(Colour Now, const LiveInterval *Interval = nullptr)
      : Now(Now), Interval(Interval) {}
  Colour Now;
  const LiveInterval *Interval;
  ColourSet Allowed = 0;
  /// Its register in each colour, at its own width.
  std::array<MCPhysReg, MostColours> Registers{};
  SmallVector<unsigned, 8> Neighbours;
  /// Those with which sharing a register saves bytes.
  SmallVector<unsigned, 2> Partners;
  SmallVector<unsigned, 4> Charges;
};

/// A surcharge on nodes.
struct Charge {
  int Bytes;
  Surcharge::Condition Unless;
  bool Commutes;
  SmallVector<std::pair<unsigned, ColourSet>, 3> Operands;
};

/// Colours an interference graph again, by annealing from the allocator's colours.
class Colouring {
public:
  Colouring(std::vector<Node> &Nodes, const std::vector<Charge> &Charges,
            const EncodingCosts &Costs, ColourSet CalleeSaved)
      : Nodes(Nodes), Charges(Charges), Costs(Costs), CalleeSaved(CalleeSaved) {
    for (const Node &N : Nodes)
      Users[N.Now] += N.Interval != nullptr;
  }

  /// Leaves the best colours that it met in the nodes.
  void improve(unsigned FirstValue, int Effort) {
    size_t Values = Nodes.size() - FirstValue;
    Annealing Search(static_cast<int64_t>(Effort * Values), 1);
    while (Search.nextMove()) {
      unsigned Moved = FirstValue + Search.below(Values);
      Colour To = propose(Nodes[Moved], Search);
      if (To == Nodes[Moved].Now)
        continue;
      int Before = Bytes;
      First = Journal.size();
      WithPartners = Search.below(2) == 0;
      if (!place(Moved, To) || !Search.accepts(Bytes - Before))
        undoTo(First);
      // The journal holds the way back to the best colours so far.
      if (Bytes <= Fewest) {
        Fewest = Bytes;
        Journal.clear();
      }
    }
    undoTo(0);
  }

private:
  /// Bounds a chain of evictions, and with it the time of a move.
  static constexpr size_t LongestChain = 24;

  Colour propose(const Node &N, Annealing &Search) const {
    if (!N.Partners.empty() && Search.below(3) == 0)
      return Nodes[N.Partners[Search.below(N.Partners.size())]].Now;
    ColourSet Choices = N.Allowed;
    for (unsigned Skipped = Search.below(popcount(Choices)); Skipped > 0; --Skipped)
      Choices &= Choices - 1;
    return countr_zero(Choices);
  }

  int bytesOf(const Charge &C) const {
    bool Cheap = true;
    bool Same = false;
    Colour Leader = Nodes[C.Operands[0].first].Now;
    for (size_t Index = 0; Index < C.Operands.size(); ++Index) {
      Colour Now = Nodes[C.Operands[Index].first].Now;
      Cheap &= (C.Operands[Index].second >> Now & 1) != 0;
      Same |= Now == Leader && (Index == 1 || (Index > 1 && C.Commutes));
    }
    bool Met[] = {Cheap, Same, Cheap && Same, Cheap || Same};
    return Met[C.Unless] ? 0 : C.Bytes;
  }

  int bytesOf(const Node &N) const {
    int Sum = 0;
    for (unsigned Index : N.Charges)
      Sum += bytesOf(Charges[Index]);
    return Sum;
  }

  int savingBytes() const {
    ColourSet Used = 0;
    for (unsigned C = 0; C < MostColours; ++C)
      Used |= ColourSet{Users[C] > 0} << C;
    return Costs.savingBytes(Used & CalleeSaved);
  }

  void paint(Node &N, Colour To) {
    bool ChangesUse = Users[N.Now] == 1 || Users[To] == 0;
    Bytes -= bytesOf(N) + (ChangesUse ? savingBytes() : 0);
    --Users[N.Now];
    ++Users[N.Now = To];
    Bytes += bytesOf(N) + (ChangesUse ? savingBytes() : 0);
  }

  void undoTo(size_t Length) {
    for (; Journal.size() > Length; Journal.pop_back())
      paint(Nodes[Journal.back().first], Journal.back().second);
  }

  bool hasMoved(unsigned Index) const {
    return any_of(drop_begin(Journal, First), [&](auto Entry) { return Entry.first == Index; });
  }

  /// The cheapest colour that no neighbour has, or else the one given.
  Colour refuge(Node &N, Colour Otherwise) {
    ColourSet Free = N.Allowed;
    for (unsigned Neighbour : N.Neighbours)
      Free &= ~(ColourSet{1} << Nodes[Neighbour].Now);
    Colour Old = N.Now;
    Colour Best = Otherwise;
    for (int Fewest = INT_MAX; Free; Free &= Free - 1) {
      N.Now = countr_zero(Free);
      if (int Here = bytesOf(N); Here < Fewest) {
        Fewest = Here;
        Best = N.Now;
      }
    }
    N.Now = Old;
    return Best;
  }

  /// Gives a node a colour, and moves the neighbours that had it. On failure the caller must undo.
  bool place(unsigned Index, Colour To) { // NOLINT(misc-no-recursion): LongestChain bounds it.
    Node &N = Nodes[Index];
    if (!(N.Allowed >> To & 1) || Journal.size() - First == LongestChain || hasMoved(Index))
      return false;
    Colour From = N.Now;
    Journal.emplace_back(Index, From);
    paint(N, To);
    for (unsigned Neighbour : N.Neighbours)
      if (Nodes[Neighbour].Now == To && !place(Neighbour, refuge(Nodes[Neighbour], From)))
        return false;
    for (unsigned Partner : N.Partners)
      if (size_t Length = Journal.size();
          WithPartners && Nodes[Partner].Now == From && !place(Partner, To))
        undoTo(Length);
    return true;
  }

  std::vector<Node> &Nodes;
  const std::vector<Charge> &Charges;
  const EncodingCosts &Costs;
  ColourSet CalleeSaved;
  std::array<unsigned, MostColours> Users{};
  /// Relative to the allocator's colours.
  int Bytes = 0;
  int Fewest = 0;
  /// Each node that was painted, with its former colour.
  std::vector<std::pair<unsigned, Colour>> Journal;
  /// Where the current move starts in the journal.
  size_t First = 0;
  bool WithPartners = false;
};

/// Turns LLVM's assignment into a graph, and the graph's colours into an assignment again.
class Reassignment {
public:
  Reassignment(MachineFunction &MF, LiveIntervals &Intervals, VirtRegMap &Assignment,
               LiveRegMatrix &Matrix)
      : MF(MF), Registers(MF.getRegInfo()), Target(*Registers.getTargetRegisterInfo()),
        Intervals(Intervals), Assignment(Assignment), Matrix(Matrix), Costs(MF),
        ColourOf(Target.getNumRegs(), MostColours) {
    for (auto [Index, Widest] : enumerate(Costs.colours())) {
      Nodes.emplace_back(Index);
      ColourOf[Widest] = Index;
      // AH and its kin are not the low part of their register, so they keep their place.
      for (MCSubRegIndexIterator Part(Widest, &Target); Part.isValid(); ++Part)
        if (Target.getSubRegIdxOffset(Part.getSubRegIndex()) == 0)
          ColourOf[Part.getSubReg()] = Index;
    }
  }

  void run(int Effort) {
    unsigned FirstValue = Nodes.size();
    addValues();
    MutableArrayRef<Node> Values = MutableArrayRef(Nodes).drop_front(FirstValue);
    if (Values.empty())
      return;
    ColourSet CalleeSaved = 0;
    ColourSet Unused = 0;
    for (const MCPhysReg *Saved = Registers.getCalleeSavedRegs(); *Saved; ++Saved)
      if (ColourOf[*Saved] < MostColours) {
        CalleeSaved |= ColourSet{1} << ColourOf[*Saved];
        Unused |= ColourSet{!Matrix.isPhysRegUsed(*Saved)} << ColourOf[*Saved];
      }
    std::vector<Colour> Original;
    for (Node &N : Values) {
      Original.push_back(N.Now);
      Matrix.unassign(*N.Interval);
    }
    findAllowed(Values, Unused);
    findNeighbours(FirstValue);
    addCharges();
    Colouring(Nodes, Charges, Costs, CalleeSaved).improve(FirstValue, Effort);
    if (assignIfFree(Values))
      return;
    for (auto [N, Old] : zip(Values, Original))
      Matrix.assign(*N.Interval, N.Registers[Old]);
  }

private:
  void addValues() {
    for (unsigned Index = 0; Index < Registers.getNumVirtRegs(); ++Index) {
      Register Value = Register::index2VirtReg(Index);
      if (Registers.reg_nodbg_empty(Value) || !Assignment.hasPhys(Value) ||
          !Intervals.hasInterval(Value) || Intervals.getInterval(Value).empty())
        continue;
      MCRegister Chosen = Assignment.getPhys(Value);
      if (ColourOf[Chosen] == MostColours)
        continue;
      NodeOf[Value] = Nodes.size();
      Nodes.emplace_back(ColourOf[Chosen], &Intervals.getInterval(Value));
      Nodes.back().Registers[Nodes.back().Now] = Chosen;
    }
  }

  /// With the values out of the matrix, whatever still interferes is there to stay.
  void findAllowed(MutableArrayRef<Node> Values, ColourSet Forbidden) {
    RegisterClassInfo Classes;
    Classes.runOnMachineFunction(MF);
    Matrix.invalidateVirtRegs();
    for (Node &N : Values) {
      N.Allowed = ColourSet{1} << N.Now;
      for (MCPhysReg Other : Classes.getOrder(Registers.getRegClass(N.Interval->reg()))) {
        Colour C = ColourOf[Other];
        if (C < MostColours && !((Forbidden | N.Allowed) >> C & 1) &&
            Matrix.checkInterference(*N.Interval, Other) == LiveRegMatrix::IK_Free) {
          N.Allowed |= ColourSet{1} << C;
          N.Registers[C] = Other;
        }
      }
    }
  }

  void findNeighbours(unsigned FirstValue) {
    std::vector<std::pair<LiveRange::Segment, unsigned>> Segments;
    for (unsigned Index = FirstValue; Index < Nodes.size(); ++Index)
      for (const LiveRange::Segment &Segment : *Nodes[Index].Interval)
        Segments.emplace_back(Segment, Index);
    sort(Segments, [](const auto &A, const auto &B) { return A.first.start < B.first.start; });
    SmallVector<std::pair<SlotIndex, unsigned>, MostColours> Live;
    for (const auto &[Segment, Index] : Segments) {
      erase_if(Live, [Start = Segment.start](auto Other) { return Other.first <= Start; });
      for (auto [End, Other] : Live) {
        Nodes[Index].Neighbours.push_back(Other);
        Nodes[Other].Neighbours.push_back(Index);
      }
      Live.emplace_back(Segment.end, Index);
    }
    for (Node &N : Nodes) {
      sort(N.Neighbours);
      N.Neighbours.erase(unique(N.Neighbours), N.Neighbours.end());
    }
  }

  std::optional<unsigned> nodeOf(Register R) const {
    if (R.isPhysical() && ColourOf[R] < MostColours)
      return ColourOf[R];
    auto Found = NodeOf.find(R);
    return Found == NodeOf.end() ? std::nullopt : std::optional(Found->second);
  }

  void addCharges() {
    std::vector<Surcharge> Surcharges;
    for (const MachineBasicBlock &Block : MF)
      for (const MachineInstr &MI : Block)
        Costs.addSurcharges(MI, Surcharges);
    for (const Surcharge &S : Surcharges) {
      Charge C{S.Bytes, S.Unless, S.Commutes, {}};
      for (const Surcharge::Operand &Operand : S.Operands)
        if (std::optional<unsigned> Index = nodeOf(Operand.Register))
          C.Operands.emplace_back(*Index, Operand.Cheap);
      bool Pairs = S.Unless != Surcharge::Cheap;
      if (C.Operands.empty() || (Pairs && C.Operands.size() < S.Operands.size()))
        continue;
      for (auto [Index, Cheap] : C.Operands) {
        if (Nodes[Index].Charges.empty() || Nodes[Index].Charges.back() != Charges.size())
          Nodes[Index].Charges.push_back(Charges.size());
        if (unsigned Leader = C.Operands[0].first; Pairs && Index != Leader) {
          Nodes[Index].Partners.push_back(Leader);
          Nodes[Leader].Partners.push_back(Index);
        }
      }
      Charges.push_back(std::move(C));
    }
  }

  /// Assigns every value its new register, or none if LLVM finds that any two interfere.
  bool assignIfFree(ArrayRef<Node> Values) {
    Matrix.invalidateVirtRegs();
    for (auto [Done, N] : enumerate(Values)) {
      if (Matrix.checkInterference(*N.Interval, N.Registers[N.Now]) != LiveRegMatrix::IK_Free) {
        for (const Node &Assigned : Values.take_front(Done))
          Matrix.unassign(*Assigned.Interval);
        return false;
      }
      Matrix.assign(*N.Interval, N.Registers[N.Now]);
    }
    return true;
  }

  MachineFunction &MF;
  MachineRegisterInfo &Registers;
  const TargetRegisterInfo &Target;
  LiveIntervals &Intervals;
  VirtRegMap &Assignment;
  LiveRegMatrix &Matrix;
  EncodingCosts Costs;
  /// By physical register; MostColours for one that has no colour.
  std::vector<Colour> ColourOf;
  /// One for each colour, then one for each value.
  std::vector<Node> Nodes;
  DenseMap<Register, unsigned> NodeOf;
  std::vector<Charge> Charges;
};

} // namespace

void reassignRegisters(MachineFunction &MF, LiveIntervals &Intervals, VirtRegMap &Assignment,
                       LiveRegMatrix &Matrix, int Effort) {
  if (!MF.hasInlineAsm())
    Reassignment(MF, Intervals, Assignment, Matrix).run(Effort);
}

} // namespace milestone
