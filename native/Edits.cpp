#include "native/Edits.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/StructuralHash.h"

#include <unordered_map>

using namespace llvm;

namespace milestone {

void editAttribute(Function &F, const Step &S) {
  if (F.isDeclaration() || F.hasOptNone() || F.hasFnAttribute(Attribute::Naked))
    return;
  auto [Name, Value] = StringRef(S.Text).split('=');
  if (S.What == Verb::RemoveAttribute)
    F.removeFnAttr(Attribute::getAttrKindFromName(Name));
  else if (Attribute::isExistingAttribute(Name))
    F.addFnAttr(Attribute::getAttrKindFromName(Name));
  else
    F.addFnAttr(Name, Value);
}

void dropTwinAliasFacts(Module &M) {
  // mergefunc only compares functions whose coarse hashes agree.
  std::unordered_map<uint64_t, std::vector<Function *>> ByShape;
  for (Function &F : M)
    if (!F.isDeclaration())
      ByShape[StructuralHash(F)].push_back(&F);
  for (auto &[Shape, Functions] : ByShape)
    if (Functions.size() > 1)
      for (Function *F : Functions)
        for (Instruction &I : instructions(F))
          I.setAAMetadata(AAMDNodes());
}

} // namespace milestone
