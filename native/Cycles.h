// Protean's second cost: llvm-mca's cycles for each block, weighted by how often the block runs.
#pragma once

#include "native/Throughput.h"

namespace milestone {

/// Serves the functions of one target machine, and must not outlive it.
class Cycles {
public:
  /// For one call of an emitted function, without its callees; none if its processor has no
  /// scheduling model. It changes nothing in the function.
  std::optional<double> perCall(llvm::MachineFunction &MF);

private:
  llvm::DenseMap<const llvm::MCSubtargetInfo *, std::unique_ptr<Throughput>> Models;
};

} // namespace milestone
