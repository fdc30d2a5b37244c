#include "native/Colouring.h"

#include <random>

using namespace llvm;

namespace milestone::colouring {
namespace {

/// Costs count in fractions of a byte, and a value that changes its register costs one. The
/// allocator gives like code like registers, which tail merging and outlining depend on.
constexpr int PerByte = 8;

/// Colours an interference graph again, by random descent from the allocator's colours.
class Colouring {
public:
  Colouring(std::vector<Node> &Nodes, const std::vector<Charge> &Charges,
            const EncodingCosts &Costs, ColourSet CalleeSaved)
      : Nodes(Nodes), Charges(Charges), Costs(Costs), CalleeSaved(CalleeSaved) {
    for (const Node &N : Nodes)
      Users[N.Now] += N.Interval != nullptr;
  }

  void improve(unsigned FirstValue, int Effort) {
    size_t Values = Nodes.size() - FirstValue;
    for (size_t Moves = Effort * Values; Moves > 0; --Moves) {
      unsigned Moved = FirstValue + Dice() % Values;
      // Most values cost nothing where they are, and move only to make room for others.
      if (costOf(Nodes[Moved]) < PerByte && Users[Nodes[Moved].Now] > 1)
        continue;
      Colour To = propose(Nodes[Moved]);
      Rise = 0;
      Journal.clear();
      WithPartners = Dice() % 2 == 0;
      if (To != Nodes[Moved].Now && (!place(Moved, To) || Rise > 0))
        undoTo(0);
    }
  }

private:
  /// Bounds a chain of evictions, and with it the time of a move.
  static constexpr size_t LongestChain = 24;

  struct Stroke {
    unsigned Index;
    Colour From;
    int RiseBefore;
  };

  Colour propose(const Node &N) {
    if (!N.Partners.empty() && Dice() % 3 == 0)
      return Nodes[N.Partners[Dice() % N.Partners.size()]].Now;
    ColourSet Choices = N.Allowed;
    for (unsigned Skipped = Dice() % popcount(Choices); Skipped > 0; --Skipped)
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

  int costOf(const Node &N) const {
    int Sum = N.Now != N.Original;
    for (unsigned Index : N.Charges)
      Sum += PerByte * bytesOf(Charges[Index]);
    return Sum;
  }

  int costOfSaving() const {
    ColourSet Used = 0;
    for (unsigned C = 0; C < MostColours; ++C)
      Used |= ColourSet{Users[C] > 0} << C;
    return PerByte * Costs.savingBytes(Used & CalleeSaved);
  }

  void paint(Node &N, Colour To) {
    bool ChangesUse = Users[N.Now] == 1 || Users[To] == 0;
    Rise -= costOf(N) + (ChangesUse ? costOfSaving() : 0);
    --Users[N.Now];
    ++Users[N.Now = To];
    Rise += costOf(N) + (ChangesUse ? costOfSaving() : 0);
  }

  void undoTo(size_t Length) {
    for (; Journal.size() > Length; Journal.pop_back()) {
      const Stroke &Last = Journal.back();
      --Users[Nodes[Last.Index].Now];
      ++Users[Nodes[Last.Index].Now = Last.From];
      Rise = Last.RiseBefore;
    }
  }

  bool hasMoved(unsigned Index) const {
    return any_of(Journal, [&](const Stroke &S) { return S.Index == Index; });
  }

  /// The cheapest colour that no neighbour has, or else the one given.
  Colour refuge(Node &N, Colour Otherwise) {
    ColourSet Free = N.Allowed;
    for (unsigned Neighbour : N.Neighbours)
      Free &= ~(ColourSet{1} << Nodes[Neighbour].Now);
    Colour Old = N.Now;
    Colour Best = Otherwise;
    for (int Fewest = INT_MAX; Free && Fewest >= PerByte; Free &= Free - 1) {
      N.Now = countr_zero(Free);
      if (int Here = costOf(N); Here < Fewest) {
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
    if (!(N.Allowed >> To & 1) || Journal.size() == LongestChain || hasMoved(Index))
      return false;
    Colour From = N.Now;
    Journal.push_back({Index, From, Rise});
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
  /// The standard fixes its sequence, so every machine gives the same code.
  std::minstd_rand Dice;
  /// What the current move costs so far.
  int Rise = 0;
  /// Each node that the current move painted.
  std::vector<Stroke> Journal;
  bool WithPartners = false;
};

} // namespace

void improve(std::vector<Node> &Nodes, const std::vector<Charge> &Charges,
             const EncodingCosts &Costs, ColourSet CalleeSaved, int Effort) {
  Colouring(Nodes, Charges, Costs, CalleeSaved).improve(Costs.colours().size(), Effort);
}

} // namespace milestone::colouring
