#include "native/ReassignRegisters.h"

#include "native/Colouring.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterClassInfo.h"

using namespace llvm;

namespace milestone {
namespace {

using namespace colouring;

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
    // Hoisting spills, the allocator's last act, changes intervals behind the matrix's back.
    static_cast<Pass &>(Matrix).releaseMemory();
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
    for (Node &N : Values)
      Matrix.unassign(*N.Interval);
    findAllowed(Values, Unused);
    findNeighbours(FirstValue);
    addCharges();
    improve(Nodes, Charges, Costs, CalleeSaved, Effort);
    if (assignIfFree(Values))
      return;
    for (const Node &N : Values)
      Matrix.assign(*N.Interval, N.Registers[N.Original]);
  }

private:
  /// Also enters every value in the matrix, whether it can move or not.
  void addValues() {
    for (unsigned Index = 0; Index < Registers.getNumVirtRegs(); ++Index) {
      Register Value = Register::index2VirtReg(Index);
      if (Registers.reg_nodbg_empty(Value) || !Assignment.hasPhys(Value) ||
          !Intervals.hasInterval(Value) || Intervals.getInterval(Value).empty())
        continue;
      MCRegister Chosen = Assignment.getPhys(Value);
      Assignment.clearVirt(Value);
      Matrix.assign(Intervals.getInterval(Value), Chosen);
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
    for (const Surcharge &S : Costs.surcharges()) {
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

void preferLowRegisters(MachineFunction &MF, int LeastBytes) {
  MachineRegisterInfo &Registers = MF.getRegInfo();
  const TargetRegisterInfo &Target = *Registers.getTargetRegisterInfo();
  const auto *Low = find_if(Target.regclasses(), [&](const TargetRegisterClass *Class) {
    return StringRef(Target.getRegClassName(Class)) == "tGPR";
  });
  if (Low == Target.regclass_end() || MF.hasInlineAsm())
    return;
  // Fewer than this many registers in a class could leave an instruction without enough.
  constexpr unsigned FewestRegisters = 6;
  DenseMap<Register, int> AtStake;
  for (const Surcharge &S : EncodingCosts(MF).surcharges())
    if (S.Unless == Surcharge::Cheap || S.Unless == Surcharge::CheapAndSame)
      for (const Surcharge::Operand &Operand : S.Operands) {
        int &Bytes = AtStake[Operand.Register];
        Bytes += S.Bytes;
        if (Operand.Register.isVirtual() && Bytes >= LeastBytes)
          Registers.constrainRegClass(Operand.Register, *Low, FewestRegisters);
      }
}

} // namespace milestone
