// A new order for a nest's statements, and its translation for Polly's code generator.
#pragma once

#include "native/polly/Nest.h"

namespace milestone::nests {

/// A loop, if it has a position, around its children in sequence. A leaf is one statement.
struct Tree {
  Group Statements;
  /// The loop's position. Any further ones number the jammed copies of its body.
  std::vector<isl::union_pw_aff> Positions = {};
  /// How many copies each of those numbers.
  std::vector<int> Copies = {};
  /// Whether the first position too numbers copies, so that there is no loop.
  bool IsUnrolled = false;
  std::vector<Tree> Children = {};
};

isl::schedule scheduleOf(const Tree &Root);

} // namespace milestone::nests
