// The pass that asks Java for a plan and sets it going. In clang and lld it runs first in the stock
// pipeline, which it then steers. In opt it is named in -passes, and runs that pipeline itself.
#include "native/CodegenGate.h"
#include "native/Host.h"
#include "native/Jvm.h"
#include "native/Replay.h"
#include "passplugin/Entry.h"

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace milestone {
namespace {

/// Mirrors dev.milestone.core.host.Decision.Kind.
enum class MessageKind { Remark, Warning, Error };

Function *firstDefinition(Module &M) {
  auto Found = find_if(M, [](Function &F) { return !F.isDeclaration(); });
  return Found == M.end() ? nullptr : &*Found;
}

void report(WireReader &Wire, Module &M) {
  Function *First = firstDefinition(M);
  for (uint64_t Left = Wire.number(); Left > 0; --Left) {
    auto Kind = static_cast<MessageKind>(Wire.number());
    Function *Subject = M.getFunction(Wire.text());
    StringRef Text = Wire.text();
    if (Kind == MessageKind::Error)
      M.getContext().emitError("milestone: " + Text);
    else if (Kind == MessageKind::Warning)
      // Not through the host's diagnostics, where -Werror would make it fail the build.
      WithColor::warning() << "milestone: " << Text << "\n";
    else if (Function *F = Subject ? Subject : First)
      M.getContext().diagnose(OptimizationRemark("milestone", Subject ? "Function" : "Module", F)
                              << Text);
  }
}

/// A plan at work on the real module.
struct Chosen {
  Chosen(Plan Steps, Module &M, PassBuilder &Builder, ModuleAnalysisManager &Analyses)
      : P(std::move(Steps)), Steering(P, Builder, Analyses), Gate(P, M) {}
  Plan P;
  Replay Steering;
  CodegenGate Gate;
};

class MilestonePass : public PassInfoMixin<MilestonePass> {
public:
  MilestonePass(const Entry &E, PassBuilder &Builder, std::optional<OptimizationLevel> Level,
                StringRef Parameters)
      : E(E), Builder(Builder), Level(Level) {
    const char *Variable = std::getenv("MILESTONE_OPTIONS");
    Options = (Twine(Variable ? Variable : "") + ";" + Parameters).str();
  }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) {
    // A candidate's pipeline is a copy of the host's, so it holds this pass too.
    if (Replay::isActive())
      return PreservedAnalyses::all();
    // With no function there is nothing to decide, unless a recorded entry must be dropped. The
    // lab waits for every module.
    if (Level && !firstDefinition(M) && StringRef(E.JavaModule) == "plugin" &&
        !StringRef(Options).contains_insensitive("record"))
      return PreservedAnalyses::all();
    // One context may serve several modules in turn, and still hold the last one's gate.
    if (dynamic_cast<CodegenGate *>(&M.getContext().getOptPassGate()))
      M.getContext().setOptPassGate(getGlobalPassGate());
    // Candidates must not show up in -ftime-report.
    SaveAndRestore Untimed(TimePassesIsEnabled, false);
    Host H(Builder, M, Analyses, Level);
    Expected<std::string> Answer = askJava(E, H, M, Options);
    if (!Answer) {
      M.getContext().emitError("milestone: " + toString(Answer.takeError()));
      return PreservedAnalyses::all();
    }
    WireReader Wire(*Answer);
    report(Wire, M);
    auto Running = std::make_unique<Chosen>(Plan(Wire), M, Builder, Analyses);
    if (Level) {
      // The host generates code after its pass managers are gone, and the gate must outlive that.
      BuryPointer(std::move(Running));
      return PreservedAnalyses::all();
    }
    ModulePassManager Stock;
    PassBuilder Copy = Builder;
    cantFail(H.addStockPipeline(Copy, Running->P, Stock));
    return Stock.run(M, Analyses);
  }

  static bool isRequired() { return true; }

private:
  const Entry &E;
  PassBuilder &Builder;
  std::optional<OptimizationLevel> Level;
  std::string Options;
};

} // namespace
} // namespace milestone

extern "C" __attribute__((visibility("default"))) void
milestoneRegister(PassBuilder &Builder, const milestone::Entry &E) {
  using namespace milestone;
  // A build may name the plugin twice, and each slot must still run once.
  if (ModulePassManager Probe; !errorToBool(Builder.parsePassPipeline(Probe, "milestone")))
    return;
  // A new builder is a new compile, and the plan of the last must not steer it.
  Replay::abandon();
  CodegenGate::abandon();
  auto AddFirst = [&](ModulePassManager &Passes, OptimizationLevel Level) {
    if (Level != OptimizationLevel::O0)
      Passes.addPass(MilestonePass(E, Builder, Level, ""));
  };
  if (!Host::clangArguments(Builder).empty())
    Builder.registerPipelineStartEPCallback(AddFirst);
  else if (!Host::linkerArguments().empty())
    Builder.registerFullLinkTimeOptimizationEarlyEPCallback(AddFirst);
  Builder.registerPipelineParsingCallback(
      [&](StringRef Name, ModulePassManager &Passes, ArrayRef<PassBuilder::PipelineElement>) {
        if (!Name.consume_front("milestone") ||
            !(Name.empty() || (Name.consume_front("<") && Name.consume_back(">"))))
          return false;
        Passes.addPass(MilestonePass(E, Builder, std::nullopt, Name));
        return true;
      });
  Replay::addSlots(Builder);
  if (PassInstrumentationCallbacks *Callbacks = Builder.getPassInstrumentationCallbacks())
    Replay::watch(*Callbacks);
}
