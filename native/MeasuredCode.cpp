#include "native/MeasuredCode.h"

#include "native/Fingerprint.h"

#include "llvm/IR/Constants.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace milestone {

uint64_t MeasuredCode::keyOf(const llvm::Function &F, const Plan &P) {
  WireWriter Key;
  Key.text(F.getName());
  Key.number(exactFingerprint(F));
  for (const Step &S : P.recipeOf(F.getName()))
    if (S.Where == Point::Codegen) {
      Key.text(S.Text);
      Key.number(S.Number);
      Key.number(S.Site);
    }
  return xxh3_64bits(Key.bytes());
}

const MeasuredCode::Function *MeasuredCode::takeOut(llvm::Function &F, uint64_t Key) const {
  auto Found = Known.find(Key);
  // An alias, or the address of a label, needs the definition.
  if (Found == Known.end() || any_of(F.users(), IsaPred<GlobalAlias, GlobalIFunc, BlockAddress>))
    return nullptr;
  bool WasLocal = F.isDSOLocal();
  F.deleteBody();
  F.setComdat(nullptr);
  F.setDSOLocal(WasLocal);
  return &Found->second;
}

void MeasuredCode::remember(uint64_t Key, const Function &Measured) {
  // Past this many bytes it starts afresh. The count decides, so the results still repeat.
  constexpr uint64_t Limit = 64 << 20;
  Held += Measured.Facts.size() + sizeof Measured;
  if (Held > Limit) {
    Known.clear();
    Held = 0;
  }
  Known.try_emplace(Key, Measured);
}

} // namespace milestone
