// Polly takes arrays with different bases to lie apart. These make that true, or limit the claim.
#pragma once

#include "polly/ScopInfo.h"

namespace milestone::nests {

/// Adds a run-time check for each two arrays that Polly's own checks could let overlap. False if
/// one cannot be built. The accesses must still be those of the source.
bool completeAliasChecks(polly::Scop &Part, llvm::AAResults &Aliases);

/// Whether arrays that lie apart in each run of the part could overlap across two runs in one call.
/// Polly's metadata would have later passes take them to be apart there too.
bool mayOverlapAcrossRuns(polly::Scop &Part, llvm::AAResults &Aliases);

} // namespace milestone::nests
