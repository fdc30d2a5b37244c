#include "native/RuntimeChecks.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Support/CommandLine.h"

#include <climits>

using namespace llvm;

namespace milestone {

static bool forcesVectorising(const BasicBlock &Block) {
  MDNode *Id = Block.getTerminator()->getMetadata(LLVMContext::MD_loop);
  return findOptionMDForLoopID(Id, "llvm.loop.vectorize.enable");
}

void keepRuntimeChecks(const Function *F) {
  static std::optional<unsigned> Usual;
  bool Lifts = F && any_of(*F, forcesVectorising);
  if (Lifts == Usual.has_value())
    return;
  auto &Limit = *static_cast<cl::opt<unsigned> *>(
      cl::getRegisteredOptions().lookup("vectorize-memory-check-threshold"));
  unsigned Before = Limit;
  Limit.setValue(Usual.value_or(UINT_MAX));
  Usual = Lifts ? std::optional(Before) : std::nullopt;
}

} // namespace milestone
