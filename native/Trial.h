// One plan tried on a private copy of the host's module. Nothing in it reaches the user:
// no diagnostic, no remark and no side file.
#pragma once

#include "native/Host.h"
#include "native/InlineSteering.h"
#include "native/MachineFacts.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

namespace milestone {

class Trial {
public:
  Trial(Host &H, Plan P);

  /// Takes the copy, and leaves it as it is.
  llvm::Error copy();
  /// Runs the stock pipeline under the plan, then the verifier.
  llvm::Error optimise();
  bool usesPolly() const;
  /// Generates the object and writes each function's cycles, if they are wanted, and then what
  /// dev.milestone.core.measure.Measurement reads. This spoils the module.
  llvm::Error measure(WireWriter &Wire, bool WithCycles);

  /// Writes the features of the copy, which must not have been measured.
  void analyse(WireWriter &Wire);

  const Plan &plan() const { return P; }
  llvm::Module *module() const { return M.get(); }
  /// Empty until it is measured.
  llvm::StringRef object() const { return Object; }

private:
  llvm::Error diagnosedError() const;
  llvm::Error generate(ObservedCodegen &Codegen);

  Host &H;
  Plan P;
  unsigned Warnings = 0;
  std::vector<CallSite> CallSites;
  std::string FirstError;
  llvm::SmallString<0> Object;
  std::unique_ptr<llvm::TargetMachine> Machine;
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M;
};

} // namespace milestone
