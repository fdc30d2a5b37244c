#include "native/HeadStart.h"

#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace milestone {

/// Few of these compiles measure stock, and the passes of some would print or write a file twice.
static bool isPlain(const Host &H, StringRef Options) {
  static constexpr StringLiteral Flags[] = {"-mllvm",          "-flto",     "-fembed-bitcode",
                                            "-fsanitize",      "-coverage", "-fprofile",
                                            "-fmemory-profile"};
  ArrayRef<std::string> Arguments = Host::clangArguments(H.Builder);
  return !Arguments.empty() && !Options.contains_insensitive("plan") &&
         !Options.contains_insensitive("threads") && none_of(Arguments, [](StringRef Argument) {
           return any_of(Flags, [&](StringRef Flag) { return Argument.starts_with(Flag); });
         });
}

bool HeadStart::isSmall(const Module &M) { return M.getInstructionCount() <= 10'000; }

HeadStart::HeadStart(Host &H, const Module &M, StringRef Options) : H(H) {
  if (!isSmall(M) || !isPlain(H, Options))
    return;
  // Java is about to read the real module, and even reading one can change it.
  H.snapshot();
  Stock = std::make_unique<Trial>(H, Plan());
  Running.emplace([this] { Refusal = toString(Stock->optimise()); });
}

HeadStart::~HeadStart() {
  finish();
  if (!Outcome.Fault.empty())
    BuryPointer(std::move(Stock));
}

void HeadStart::finish() {
  if (Running)
    Outcome = Running->wait(std::chrono::seconds(20));
  Running.reset();
}

bool HeadStart::standIn(std::unique_ptr<Trial> &T) {
  if (!Stock || T->module() || !T->plan().isEmpty())
    return false;
  T = std::move(Stock);
  return true;
}

} // namespace milestone
