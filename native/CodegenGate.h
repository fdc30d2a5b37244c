// Carries out a plan in the code generator. It leaves out optional passes and switches settings,
// per function, through the hook that -opt-bisect-limit uses. Only passes that declare themselves
// optional ever ask it.
#pragma once

#include "native/Plan.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/OptBisect.h"

namespace milestone {

class CodegenGate final : public llvm::OptPassGate {
public:
  /// Becomes the gate of the module's context if the plan needs one.
  CodegenGate(const Plan &P, llvm::Module &M);
  ~CodegenGate() override;

  /// Undoes what any gate did to the process, if its owner could not destroy it in time.
  static void abandon();

  /// The step by which the function's recipe runs one of our machine passes, if there is one.
  static const Step *stepThatRuns(llvm::StringRef Pass, const llvm::Function &F);

  bool isEnabled() const override { return true; }
  bool shouldRunPass(llvm::StringRef Pass, llvm::StringRef Description) override;

private:
  llvm::Function *functionOfLoop() const;
  int siteOfLoop(llvm::StringRef Pass, llvm::Function &F);

  const Plan &P;
  llvm::Module &M;
  /// An option that no recipe may set in this module.
  llvm::StringRef Withheld;
  /// The last function whose loop passes are over.
  std::string Finished;
  const Recipe *InForce = nullptr;
  /// For each loop pass, the sites of the current function's loops that it has yet to meet.
  llvm::StringMap<std::vector<int>> LoopsToCome;
};

} // namespace milestone
