#include "native/CodegenGate.h"

using namespace llvm;

namespace milestone {

// On every target this function pass follows the code generator's loop passes.
static constexpr StringLiteral AfterLoopPasses = "Expand memcmp() to load/stores";

CodegenGate::CodegenGate(const Plan &P, Module &M) : P(P), M(M) {
  if (P.skipsCodegenPasses())
    M.getContext().setOptPassGate(*this);
}

// LLVM describes a loop as just "loop", but it takes the functions in module order.
StringRef CodegenGate::functionOfLoop() const {
  Function *Previous = M.getFunction(Finished);
  auto Next = Previous ? std::next(Previous->getIterator()) : M.begin();
  while (Next != M.end() && Next->isDeclaration())
    ++Next;
  return Next == M.end() ? "" : Next->getName();
}

bool CodegenGate::shouldRunPass(StringRef Pass, StringRef Description) {
  StringRef Function = Description;
  if (Description == "loop")
    Function = functionOfLoop();
  else if (!Function.consume_front("function (") || !Function.consume_back(")"))
    return true;
  else if (Pass == AfterLoopPasses)
    Finished = Function;
  return none_of(P.recipeOf(Function),
                 [&](const Step &S) { return S.Where == Point::Codegen && S.Text == Pass; });
}

} // namespace milestone
