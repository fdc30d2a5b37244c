#include "native/QuickExit.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

using namespace llvm;

namespace milestone {

static void flushAndExit(int Status, void *) {
  outs().flush();
  // The usual way out reports a failed write.
  if (!outs().has_error() && !errs().has_error() && std::fflush(nullptr) == 0)
    _exit(Status);
}

void skipDestructorsAtExit(ArrayRef<std::string> ClangArguments) {
  auto Count = [&](StringRef Flag) {
    return count_if(ClangArguments, [&](StringRef Argument) { return Argument.starts_with(Flag); });
  };
  // Options of LLVM's own may print statistics or timers from a destructor.
  if (StringRef(program_invocation_short_name).starts_with("clang") &&
      Count("-fpass-plugin") == 1 &&
      Count("-load") + Count("-mllvm") + Count("-ftime-report") == 0 && !std::getenv("LD_PRELOAD"))
    on_exit(flushAndExit, nullptr);
}

} // namespace milestone
