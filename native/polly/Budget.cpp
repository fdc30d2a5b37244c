#include "native/polly/Budget.h"

#include "polly/Support/GICHelper.h"

namespace milestone::nests {

/// isl does not tell its count, but refuses to allocate once that has reached a limit.
static bool hasReached(isl_ctx *Context, unsigned long Operations) {
  polly::IslQuotaScope Limit(Context, Operations);
  return isl::val::zero(Context).is_null();
}

void Budget::pay(isl_ctx *Context) {
  constexpr unsigned long Precision = 1000;
  unsigned long Spent = Left;
  for (unsigned long Least = 0; Spent - Least > Precision;) {
    unsigned long Middle = (Least + Spent) / 2;
    (hasReached(Context, Middle) ? Least : Spent) = Middle;
  }
  Left -= Spent;
  isl_ctx_reset_error(Context);
  isl_ctx_reset_operations(Context);
}

bool Budget::affords(isl_ctx *Context, unsigned Share, llvm::function_ref<bool()> Work) {
  if (isSpent())
    return false;
  bool Succeeded = false;
  {
    polly::IslMaxOperationsGuard Limit(Context, Left / Share + 1);
    Succeeded = Work() && !Limit.hasQuotaExceeded();
  }
  pay(Context);
  return Succeeded;
}

} // namespace milestone::nests
