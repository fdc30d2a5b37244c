// Named values, in the order of a group in dev.milestone.core.features.FeatureGroup, which Java
// checks them against.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace milestone::features {

struct Row {
  struct Cell {
    llvm::StringRef Name;
    double Value;
  };

  template <typename Number> void add(llvm::StringRef Name, Number Value) {
    Cells.push_back({Name, static_cast<double>(Value)});
  }
  /// The column must be there.
  double operator[](llvm::StringRef Name) const {
    return std::find_if(Cells.begin(), Cells.end(), [&](const Cell &C) { return C.Name == Name; })
        ->Value;
  }

  llvm::SmallVector<Cell, 0> Cells;
};

inline double ratio(double Part, double Whole) { return Whole > 0 ? Part / Whole : 0; }
inline double percent(double Part, double Whole) { return 100 * ratio(Part, Whole); }

} // namespace milestone::features
