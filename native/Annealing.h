// The dice and the acceptance rule of the machine passes' searches. Integers only, so that every
// machine gives the same code.
#pragma once

#include <cstdint>
#include <random>

namespace milestone {

class Annealing {
public:
  /// At first a move that costs Heat bytes is taken about half the time; at the end none is.
  Annealing(int64_t Moves, int Heat) : Moves(Moves), Left(Moves), Heat(Heat) {}

  bool nextMove() { return Left-- > 0; }

  unsigned below(size_t Limit) { return Dice() % Limit; }

  bool accepts(int Bytes) {
    int64_t Allowed = 0;
    // Each further toss that comes up heads allows as much again, which makes the odds geometric.
    while (Bytes > 0 && below(2) == 0)
      Allowed += Heat * Left;
    return Bytes * Moves <= Allowed;
  }

private:
  std::minstd_rand Dice;
  int64_t Moves;
  int64_t Left;
  int Heat;
};

} // namespace milestone
