#include "native/NestSteering.h"

#include "native/LoopSteering.h"
#include "native/MultiplyAdds.h"
#include "native/NestRequest.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>

using namespace llvm;

namespace milestone {
namespace {

/// isl's time grows steeply with each of these.
constexpr unsigned DeepestNest = 6;
constexpr unsigned MostLoops = 48;
constexpr unsigned MostInstructions = 4000;

/// The library names Polly's symbols, so only a host that has them can load it.
TransformNests *loadLibrary() {
  Dl_info Engine;
  if (!dlsym(RTLD_DEFAULT, "_Z18getPollyPluginInfov") ||
      !dladdr(reinterpret_cast<void *>(&loadLibrary), &Engine))
    return nullptr;
  SmallString<256> Path(sys::path::parent_path(Engine.dli_fname));
  sys::path::append(Path, "libmilestone-polly.so");
  void *Library = dlopen(Path.c_str(), RTLD_NOW);
  return Library ? reinterpret_cast<TransformNests *>(dlsym(Library, "milestoneTransformNests"))
                 : nullptr;
}

/// Such an option may have Polly ignore aliasing or start threads.
bool userSteersPolly() {
  return any_of(cl::getRegisteredOptions(), [](const auto &Option) {
    return Option.first().starts_with("polly") && Option.second->getNumOccurrences() > 0;
  });
}

bool isWithinBounds(const Function &F, const LoopInfo &Loops) {
  SmallVector<Loop *, 4> All = Loops.getLoopsInPreorder();
  return !All.empty() && All.size() <= MostLoops && F.getInstructionCount() <= MostInstructions &&
         none_of(All, [](const Loop *L) { return L->getLoopDepth() > DeepestNest; });
}

/// Another thread, a device or the floating-point environment could see the new order.
bool dependsOnOrder(const Function &F) {
  return F.hasFnAttribute(Attribute::StrictFP) || any_of(instructions(F), [](const Instruction &I) {
           return I.isVolatile() || I.isAtomic();
         });
}

NestRequest requestOf(const Recipe &Steps) {
  NestRequest Request;
  for (const Step &S : Steps) {
    StringRef Name = S.Text;
    if (S.What != Verb::Set || !Name.consume_front(NestStep))
      continue;
    if (Name == "-from")
      Request.From = static_cast<NestRequest::Loops>(S.Number);
    else if (Name == "-inner")
      Request.Innermost = static_cast<NestRequest::Inner>(S.Number);
    else if (Name == "-tile")
      Request.Tile = S.Number;
    else if (Name == "-jam")
      Request.Jam = S.Number;
    else if (Name == "-second-jam")
      Request.SecondJam = S.Number;
    else if (Name == "-inner-tile")
      Request.InnerTile = S.Number;
    else if (Name == "-fuse")
      Request.Fuses = static_cast<NestRequest::Fusion>(S.Number);
  }
  return Request;
}

} // namespace

void steerNests(Function &F, FunctionAnalysisManager &Analyses, const Recipe &Steps) {
  static TransformNests *const Transform = userSteersPolly() ? nullptr : loadLibrary();
  const LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  if (!Transform || !isWithinBounds(F, Loops) || hasLoopPragma(Loops) || dependsOnOrder(F) ||
      roundingDependsOnShape(F, Analyses))
    return;
  splitUnfusedMultiplyAdds(F, Analyses);
  Transform(F, Analyses, requestOf(Steps));
  Analyses.invalidate(F, PreservedAnalyses::none());
}

} // namespace milestone
