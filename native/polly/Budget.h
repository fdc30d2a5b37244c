// Bounds isl's work on one function. It is counted, so every machine gives up at the same point.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "isl/ctx.h"

namespace milestone::nests {

class Budget {
public:
  bool isSpent() const { return Left == 0; }

  /// Runs work that isl may cut short, on one such share of what is left. Whether it succeeded.
  bool affords(isl_ctx *Context, unsigned Share, llvm::function_ref<bool()> Work);

  /// Pays for the operations since the context was made, or since the last payment.
  void pay(isl_ctx *Context);

private:
  /// A million take about a third of a second, and an ordinary nest needs one or two.
  unsigned long Left = 12'000'000;
};

} // namespace milestone::nests
