// The part of Protean's feature set (PFS) that needs LLVM's analyses.
#pragma once

namespace llvm {
class Module;
class TargetLibraryInfoImpl;
class TargetMachine;
} // namespace llvm

namespace milestone {
class WireWriter;

namespace features {

/// Writes what dev.milestone.llvm.features.Analysis reads, for each definition in module order.
/// Changes nothing. Without a machine the costs are LLVM's generic ones.
void analyse(llvm::Module &M, llvm::TargetMachine *Machine,
             const llvm::TargetLibraryInfoImpl &Library, WireWriter &Wire);

} // namespace features
} // namespace milestone
