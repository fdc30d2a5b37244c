// What an innermost loop does to memory, in terms of the source's loop: one that is vectorised or
// unrolled does several elements in an iteration.
#pragma once

#include "native/features/Subject.h"

namespace milestone::features {

/// Level 0 is the innermost loop, and 1 the loop round it.
constexpr unsigned Levels = 3;

struct Access {
  const llvm::Instruction *I;
  Trend Address;
  bool Writes;
  /// The elements that it is expected to move in an iteration.
  double Elements;
  double ElementBytes;
  /// Bytes from one element to the next at each level; negative if erratic.
  std::array<double, Levels> Stride{};
};

class Traffic {
public:
  /// Body holds the loop's instructions, each after its operands.
  Traffic(Subject &S, const llvm::Loop &L, llvm::ArrayRef<const llvm::Instruction *> Body);

  void addStrides(Row &R) const;
  void addLocality(Row &R) const;
  void addDependences(Row &R) const;

  /// Innermost first; no more than Levels.
  llvm::SmallVector<const llvm::Loop *, Levels> Nest;
  std::vector<Access> Accesses;
  /// The source's iterations in one of the loop's.
  double Elements = 1;
  /// The widest vector that it loads, stores or carries.
  unsigned Lanes = 1;

private:
  struct Span {
    double Low = 0;
    double High = 0;
    double Elements = 0;
  };
  /// Accesses that move together through the same cache lines.
  struct Stream {
    const Access *First;
    Span Loads;
    Span Stores;
  };

  void findStreams();
  void findElements();
  void findStrides(Access &A) const;
  double lines(unsigned Level) const;
  double footprint(unsigned Level) const;
  std::optional<std::array<double, Levels>> distance(const Access &A, double Bytes) const;

  Subject &S;
  std::vector<Stream> Streams;
};

} // namespace milestone::features
