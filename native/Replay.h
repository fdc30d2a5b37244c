// Carries out a plan while the stock pipeline runs. Candidates and the real compile both go
// through this class, which is why the bytes scored are the bytes emitted.
#pragma once

#include "native/InlineSteering.h"

#include "llvm/Passes/PassBuilder.h"

namespace milestone {

class Replay {
public:
  /// Steers the pipelines that run on this thread until it is destroyed.
  Replay(const Plan &P, llvm::PassBuilder &Builder, llvm::ModuleAnalysisManager &Analyses);
  ~Replay();
  Replay(const Replay &) = delete;
  Replay &operator=(const Replay &) = delete;

  static bool isActive();
  /// Stops the active replay, which its owner could not destroy in time.
  static void abandon();

  /// Puts a slot at each extension point. Without an active replay a slot does nothing.
  static void addSlots(llvm::PassBuilder &Builder);
  /// Lets the active replay see and skip the pipeline's passes.
  static void watch(llvm::PassInstrumentationCallbacks &Callbacks);

  /// The inliner's decisions so far, if the plan asks for them.
  std::vector<CallSite> CallSites;

private:
  struct CountingSlot;
  struct FunctionSlot;
  struct ModuleSlot;
  struct SlotEnd;

  bool shouldRun(llvm::StringRef Pass, const llvm::Any &Unit);
  /// Notes that the passes turn to a function, or for null to the module.
  void visit(const llvm::Function *F);
  void applySettings() const;
  bool skips(llvm::StringRef Pass, llvm::Function *F, const llvm::Loop *L);
  llvm::PreservedAnalyses count(Point Where, llvm::Module &M);
  llvm::FunctionAnalysisManager &analysesOf(llvm::Function &F);
  llvm::PreservedAnalyses perform(const Step &S, llvm::Module &M);
  llvm::PreservedAnalyses perform(const Step &S, llvm::Function &F);
  template <typename Unit>
  llvm::PassManager<Unit> &parsed(llvm::StringRef Pipeline,
                                  llvm::StringMap<llvm::PassManager<Unit>> &Pipelines);
  template <typename Unit>
  llvm::PreservedAnalyses carryOut(const Recipe &Steps, Point Where, Unit &IR,
                                   llvm::AnalysisManager<Unit> &UnitAnalyses);

  const Plan &P;
  llvm::PassBuilder &Builder;
  llvm::ModuleAnalysisManager &Analyses;
  llvm::StringMap<llvm::FunctionPassManager> FunctionPipelines;
  bool SteersInliner;
  Point Stage = Point::Start;
  bool Armed;
  bool InSlot = false;
  /// The header of the one loop that a slot's loop passes may touch, if there is one.
  const llvm::BasicBlock *OnlyLoop = nullptr;
  /// How often each pass has come up in the current visit to one function.
  const llvm::Function *Visited = nullptr;
  llvm::StringMap<int> Runs;
};

} // namespace milestone
