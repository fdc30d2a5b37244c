// The search behind register reassignment, on a graph that knows nothing of machine code.
#pragma once

#include "native/EncodingCosts.h"

#include "llvm/CodeGen/LiveInterval.h"

namespace milestone::colouring {

constexpr unsigned MostColours = 16;

/// A value with a register, or a register that the code names outright and that cannot move.
struct Node {
  explicit Node(Colour Now, const llvm::LiveInterval *Interval = nullptr)
      : Now(Now), Original(Now), Interval(Interval) {}
  Colour Now;
  Colour Original;
  const llvm::LiveInterval *Interval;
  ColourSet Allowed = 0;
  /// Its register in each colour, at its own width.
  std::array<llvm::MCPhysReg, MostColours> Registers{};
  llvm::SmallVector<unsigned, 8> Neighbours;
  /// Those with which sharing a register saves bytes.
  llvm::SmallVector<unsigned, 2> Partners;
  llvm::SmallVector<unsigned, 4> Charges;
};

/// A surcharge on nodes.
struct Charge {
  int Bytes;
  Surcharge::Condition Unless;
  bool Commutes;
  llvm::SmallVector<std::pair<unsigned, ColourSet>, 3> Operands;
};

/// Gives the nodes that have an interval cheaper colours. Effort is the moves tried for each.
void improve(std::vector<Node> &Nodes, const std::vector<Charge> &Charges,
             const EncodingCosts &Costs, ColourSet CalleeSaved, int Effort);

} // namespace milestone::colouring
