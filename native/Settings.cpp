#include "native/Settings.h"

#include "llvm/Support/CommandLine.h"

#include <mutex>

using namespace llvm;

namespace milestone::settings {

static std::vector<cl::Option *> Changed;

void apply(const Recipe &Steps, Point Stage, StringRef Withheld) {
  restore();
  for (const Step &S : Steps) {
    if (S.What != Verb::Set || (S.Where == Point::Codegen) != (Stage == Point::Codegen) ||
        (S.Where == Point::Inliner && Stage != Point::Inliner))
      continue;
    auto [Name, Value] = StringRef(S.Text).split('=');
    cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
    if (!Option || Name == Withheld || Option->getNumOccurrences() > 0)
      continue;
    Changed.push_back(Option);
    Option->addOccurrence(0, Name, Value);
  }
}

void restore() {
  // ThinLTO's backends start side by side, and each asks for stock's options.
  static std::mutex Lock;
  std::lock_guard Held(Lock);
  for (cl::Option *Option : Changed)
    Option->reset();
  Changed.clear();
}

} // namespace milestone::settings
