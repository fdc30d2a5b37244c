// Leaves out optional passes of the code generator, per function, through the hook that
// -opt-bisect-limit uses. Only passes that declare themselves optional ever ask it.
#pragma once

#include "native/Plan.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/OptBisect.h"

namespace milestone {

class CodegenGate final : public llvm::OptPassGate {
public:
  /// Becomes the gate of the module's context if the plan needs one.
  CodegenGate(const Plan &P, llvm::Module &M);

  bool isEnabled() const override { return true; }
  bool shouldRunPass(llvm::StringRef Pass, llvm::StringRef Description) override;

private:
  llvm::StringRef functionOfLoop() const;

  const Plan &P;
  llvm::Module &M;
  /// The last function whose loop passes are over.
  std::string Finished;
};

} // namespace milestone
