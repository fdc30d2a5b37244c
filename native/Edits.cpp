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
  // Some attributes that LLVM knows, such as no-jump-tables, are strings and have no kind.
  Attribute::AttrKind Kind = Attribute::getAttrKindFromName(Name);
  if (S.What == Verb::RemoveAttribute)
    Kind == Attribute::None ? F.removeFnAttr(Name) : F.removeFnAttr(Kind);
  else
    Kind == Attribute::None ? F.addFnAttr(Name, Value) : F.addFnAttr(Kind);
}

void dropTwinAliasFacts(Module &M) {
  // mergefunc only compares functions whose coarse hashes agree.
  std::unordered_map<uint64_t, std::vector<Function *>> ByShape;
  for (Function &F : M)
    if (!F.isDeclaration())
      ByShape[StructuralHash(F)].push_back(&F);
  for (auto &[Shape, Functions] : ByShape)
    if (Functions.size() > 1)
      for (Function *F : Functions) {
        // Calls of such a function must reach it, for a breakpoint or a patch to take effect.
        if (F->hasFnAttribute(Attribute::NoInline))
          F->addFnAttr("milestone-distinct", F->getName());
        else
          for (Instruction &I : instructions(F))
            I.setAAMetadata(AAMDNodes());
      }
}

} // namespace milestone
