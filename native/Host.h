// The compile that the plugin was loaded into, stopped before its first optimisation.
#pragma once

#include "native/MeasuredCode.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/ModuleSummaryIndex.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

namespace milestone {

class Host {
public:
  /// Level is that of clang's or lld's own pipeline; `opt` has none.
  Host(llvm::PassBuilder &Builder, llvm::Module &M, llvm::ModuleAnalysisManager &Analyses,
       std::optional<llvm::OptimizationLevel> Level);

  /// The arguments of `clang -cc1`; empty in any other host.
  static llvm::ArrayRef<std::string> clangArguments(const llvm::PassBuilder &Builder);

  /// The arguments of lld, with its response files read; empty in any other host.
  static const std::vector<std::string> &linkerArguments();

  /// Writes what dev.milestone.core.host.HostFacts reads.
  void describe(WireWriter &Wire, llvm::StringRef Options) const;

  /// Writes the bitcode that copies are read from, if no copy has yet.
  void snapshot();
  llvm::Expected<std::unique_ptr<llvm::Module>> copyModule(llvm::LLVMContext &Into);
  /// Generates what the real compile would, but writes no side file. Null for an unknown target.
  std::unique_ptr<llvm::TargetMachine> copyMachine() const;
  /// Adds the stock pipeline, as this host would build it with the given copy of its builder.
  llvm::Error addStockPipeline(llvm::PassBuilder &Copy, const Plan &P,
                               llvm::ModulePassManager &Passes) const;

  llvm::PassBuilder &Builder;
  llvm::TargetLibraryInfoImpl Library;
  MeasuredCode Measured;

private:
  std::string triple() const;

  llvm::Module &M;
  std::optional<llvm::OptimizationLevel> Level;
  llvm::SmallVector<char, 0> Bitcode;
  /// Stands in for the link's summary, which matters only to modules that are left as stock.
  mutable llvm::ModuleSummaryIndex Summary{/*HaveGVs=*/false};
};

} // namespace milestone
