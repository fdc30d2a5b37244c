#include "native/Fingerprint.h"

#include "native/Annotations.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace milestone {
namespace {

/// LLVM's own hash_code may be seeded anew in each process.
class Digest {
public:
  template <typename... Parts> Digest &add(const Parts &...Each) {
    (put(Each), ...);
    return *this;
  }
  template <typename Range> void addAll(const Range &Parts) {
    for (const auto &Part : Parts)
      put(Part);
  }
  uint64_t value() const {
    return xxh3_64bits({reinterpret_cast<const uint8_t *>(Words.data()), Words.size_in_bytes()});
  }

private:
  template <typename Part> void put(const Part &P) {
    if constexpr (std::is_convertible_v<Part, StringRef>)
      Words.push_back(xxh3_64bits(StringRef(P)));
    else
      Words.push_back(static_cast<uint64_t>(P));
  }
  SmallVector<uint64_t, 16> Words;
};

/// Whether it is a string made with __FILE__ or __func__, which a line number tends to follow.
bool namesPlace(const Value *V) {
  const auto *Global = dyn_cast<GlobalVariable>(V->stripInBoundsConstantOffsets());
  if (!Global || !Global->hasPrivateLinkage() || !Global->hasInitializer())
    return false;
  for (StringRef Prefix : {"__func__.", "__FUNCTION__.", "__PRETTY_FUNCTION__."})
    if (Global->getName().starts_with(Prefix))
      return true;
  const auto *Text = dyn_cast<ConstantDataSequential>(Global->getInitializer());
  if (!Text || !Text->isString())
    return false;
  static constexpr StringLiteral Endings[] = {"c",   "C",   "cc",  "cpp", "cxx", "h",   "hh", "hpp",
                                              "hxx", "inc", "inl", "ipp", "tcc", "def", "y",  "l"};
  for (StringRef Rest = Text->getAsString(); !(Rest = Rest.split('.').second).empty();)
    if (is_contained(Endings, Rest.take_while(isAlnum)))
      return true;
  return false;
}

/// The name without the ".12" that sets it apart from an earlier one.
StringRef stem(StringRef Name) {
  StringRef Stem = Name.rtrim("0123456789");
  return Stem.consume_back(".") ? Stem : Name;
}

class Hasher {
public:
  Hasher(const LLVMContext &Context, bool Exact) : Exact(Exact) { Context.getMDKindNames(Kinds); }

  uint64_t function(const Function &F) {
    Locals.clear();
    for (const Argument &A : F.args())
      Locals.try_emplace(&A, Locals.size());
    for (const BasicBlock &Block : F) {
      Locals.try_emplace(&Block, Locals.size());
      for (const Instruction &I : Block)
        if (!isa<DbgInfoIntrinsic>(I))
          Locals.try_emplace(&I, Locals.size());
    }
    Digest D;
    D.add(type(F.getFunctionType()), F.getLinkage(), F.getSection());
    if (Exact) {
      D.add(declaration(F), F.hasGC() ? F.getGC() : "");
      operands(D, F, false);
      attachments(D, F);
    } else {
      for (Attribute A : F.getAttributes().getFnAttrs())
        if (A.isEnumAttribute())
          D.add(A.getKindAsEnum());
    }
    for (const BasicBlock &Block : F) {
      bool StoresPlace = !Exact && any_of(Block, [](const Instruction &I) {
        return isa<StoreInst>(I) && namesPlace(I.getOperand(0));
      });
      for (const Instruction &I : Block)
        if (!isa<DbgInfoIntrinsic>(I))
          instruction(D, I, StoresPlace);
    }
    return D.value();
  }

  uint64_t module(const Module &M) {
    Digest D;
    // Another build of the engine may carry out the same plan in another way.
    D.add(MILESTONE_ENGINE_DIGEST, LLVM_VERSION_STRING);
    D.add(M.getTargetTriple(), M.getDataLayoutStr(), M.getModuleInlineAsm());
    for (const GlobalValue &G : M.global_values()) {
      if (G.getName().starts_with("llvm.dbg."))
        continue;
      D.add(G.getName());
      if (const auto *F = dyn_cast<Function>(&G)) {
        D.add(function(*F));
        continue;
      }
      operands(D.add(declaration(G)), G, false);
      if (const auto *Variable = dyn_cast<GlobalVariable>(&G))
        attachments(D, *Variable);
    }
    for (const NamedMDNode &Named : M.named_metadata())
      if (!Named.getName().starts_with("llvm.dbg.") && Named.getName() != "llvm.commandline")
        for (const MDNode *Node : Named.operands())
          if (!isDebugFlag(*Node))
            D.add(Named.getName(), metadata(Node));
    return D.value();
  }

private:
  static bool isDebugFlag(const MDNode &Node) {
    const auto *Key =
        Node.getNumOperands() == 3 ? dyn_cast_or_null<MDString>(Node.getOperand(1)) : nullptr;
    return Key && Key->getString() == "Debug Info Version";
  }

  /// Digests each thing once. One that leads back to itself finds 0 there.
  uint64_t once(const void *Thing, function_ref<void(Digest &)> Fill) {
    auto [Entry, IsNew] = Known.try_emplace(Thing, 0);
    if (!IsNew)
      return Entry->second;
    Digest D;
    Fill(D);
    return Known[Thing] = D.value();
  }

  uint64_t type(Type *T) {
    return once(T, [&](Digest &D) {
      D.add(T->getTypeID(), T->getPrimitiveSizeInBits().getKnownMinValue());
      if (T->isArrayTy())
        D.add(T->getArrayNumElements());
      else if (T->isPointerTy())
        D.add(T->getPointerAddressSpace());
      else if (T->isFunctionTy())
        D.add(T->isFunctionVarArg());
      else if (auto *Vector = dyn_cast<VectorType>(T))
        D.add(Vector->getElementCount().getKnownMinValue());
      else if (auto *Struct = dyn_cast<StructType>(T))
        D.add(Struct->isPacked());
      else if (auto *Extension = dyn_cast<TargetExtType>(T))
        D.add(Extension->getName()).addAll(Extension->int_params());
      for (Type *Part : T->subtypes())
        D.add(type(Part));
    });
  }

  uint64_t attributes(AttributeList List) {
    return once(List.getRawPointer(), [&](Digest &D) {
      for (unsigned Index : List.indexes())
        for (Attribute A : List.getAttributes(Index))
          if (A.isTypeAttribute())
            D.add(Index, A.getKindAsEnum(), type(A.getValueAsType()));
          else if (A.isStringAttribute())
            D.add(Index, A.getKindAsString(), A.getValueAsString());
          else
            D.add(Index, A.getAsString());
    });
  }

  uint64_t declaration(const GlobalValue &G) {
    Digest D;
    D.add(type(G.getValueType()), G.getAddressSpace(), G.getLinkage(), G.getVisibility(),
          G.isDSOLocal(), G.getUnnamedAddr(), G.getThreadLocalMode(), G.isDeclaration());
    if (const auto *Object = dyn_cast<GlobalObject>(&G))
      D.add(Object->getSection(), encode(Object->getAlign()));
    if (const Comdat *Group = G.getComdat())
      D.add(Group->getName(), Group->getSelectionKind());
    if (const auto *F = dyn_cast<Function>(&G))
      D.add(F->getCallingConv(), attributes(F->getAttributes()));
    if (const auto *Variable = dyn_cast<GlobalVariable>(&G))
      D.add(Variable->isConstant(), Variable->isExternallyInitialized(),
            Variable->getCodeModelRaw(), Variable->getAttributes().getAsString());
    return D.value();
  }

  void global(Digest &D, const GlobalValue &G) {
    if (Exact)
      D.add(G.getName(), declaration(G));
    else if (namesPlace(&G))
      return;
    else if (!G.hasPrivateLinkage())
      D.add(stem(G.getName()));
    if (isa<GlobalVariable>(G) && (Exact ? !G.hasName() : G.hasPrivateLinkage()))
      operands(D, G, false);
  }

  uint64_t value(const Value *V) {
    if (!V)
      return 0;
    if (isa<Instruction, Argument, BasicBlock>(V))
      return Locals.lookup(V);
    if (const auto *Wrapped = dyn_cast<MetadataAsValue>(V))
      return Exact ? metadata(Wrapped->getMetadata()) : 0;
    return once(V, [&](Digest &D) {
      D.add(V->getValueID(), type(V->getType()), V->getRawSubclassOptionalData());
      if (const auto *G = dyn_cast<GlobalValue>(V))
        global(D, *G);
      else if (const auto *Integer = dyn_cast<ConstantInt>(V))
        bits(D, Integer->getValue());
      else if (const auto *Real = dyn_cast<ConstantFP>(V))
        bits(D, Real->getValueAPF().bitcastToAPInt());
      else if (const auto *Data = dyn_cast<ConstantDataSequential>(V))
        D.add(Data->getRawDataValues());
      else if (const auto *Asm = dyn_cast<InlineAsm>(V))
        D.add(Asm->getAsmString(), Asm->getConstraintString(), Asm->hasSideEffects(),
              Asm->isAlignStack(), Asm->getDialect(), Asm->canThrow());
      else if (const auto *Label = dyn_cast<BlockAddress>(V))
        D.add(value(Label->getFunction()),
              std::distance(Label->getFunction()->begin(), Label->getBasicBlock()->getIterator()));
      else
        operation(D, *cast<User>(V), isa<ConstantStruct>(V) && holdsPlace(*cast<User>(V)));
    });
  }

  static void bits(Digest &D, const APInt &Bits) {
    D.addAll(ArrayRef(Bits.getRawData(), Bits.getNumWords()));
  }

  bool holdsPlace(const User &U) const { return !Exact && any_of(U.operand_values(), namesPlace); }

  void operands(Digest &D, const User &U, bool HasLines) {
    D.add(U.getNumOperands());
    for (const Value *Operand : U.operand_values())
      D.add(HasLines && isa<ConstantInt>(Operand) ? 0 : value(Operand));
  }

  void operation(Digest &D, const User &U, bool HasLines) {
    operands(D.add(Operator::getOpcode(&U)), U, HasLines);
    if (const auto *Address = dyn_cast<GEPOperator>(&U))
      D.add(type(Address->getSourceElementType()));
  }

  void instruction(Digest &D, const Instruction &I, bool StoresPlace) {
    D.add(type(I.getType()), I.getRawSubclassOptionalData());
    operation(D, I, isa<CallBase>(I) ? holdsPlace(I) : StoresPlace && isa<StoreInst>(I));
    auto Access = [&](const auto *A) {
      D.add(A->getAlign().value(), A->isVolatile(), A->getSyncScopeID());
    };
    if (const auto *Load = dyn_cast<LoadInst>(&I)) {
      Access(Load);
      D.add(Load->getOrdering());
    } else if (const auto *Store = dyn_cast<StoreInst>(&I)) {
      Access(Store);
      D.add(Store->getOrdering());
    } else if (const auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
      Access(Update);
      D.add(Update->getOrdering(), Update->getOperation());
    } else if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
      Access(Swap);
      D.add(Swap->getSuccessOrdering(), Swap->getFailureOrdering(), Swap->isWeak());
    } else if (const auto *Call = dyn_cast<CallBase>(&I)) {
      D.add(type(Call->getFunctionType()), Call->getCallingConv(),
            Exact ? attributes(Call->getAttributes()) : 0);
      for (const auto &Bundle : Call->bundle_op_infos())
        D.add(Bundle.Tag->getKey(), Bundle.Begin);
      if (const auto *Plain = dyn_cast<CallInst>(Call))
        D.add(Plain->getTailCallKind());
    } else if (const auto *Slot = dyn_cast<AllocaInst>(&I)) {
      D.add(type(Slot->getAllocatedType()), Slot->getAlign().value());
    } else if (const auto *Compare = dyn_cast<CmpInst>(&I)) {
      D.add(Compare->getPredicate());
    } else if (const auto *Phi = dyn_cast<PHINode>(&I)) {
      for (const BasicBlock *From : Phi->blocks())
        D.add(value(From));
    } else if (const auto *Fence = dyn_cast<FenceInst>(&I)) {
      D.add(Fence->getOrdering(), Fence->getSyncScopeID());
    } else if (const auto *Pad = dyn_cast<LandingPadInst>(&I)) {
      D.add(Pad->isCleanup());
    } else if (const auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
      D.addAll(Extract->indices());
    } else if (const auto *Insert = dyn_cast<InsertValueInst>(&I)) {
      D.addAll(Insert->indices());
    } else if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
      D.addAll(Shuffle->getShuffleMask());
    }
    if (Exact && I.hasMetadataOtherThanDebugLoc())
      attachments(D, I);
  }

  static bool isDebug(const Metadata *M) { return isa_and_nonnull<MDNode>(M) && !isa<MDTuple>(M); }

  template <typename Holder> void attachments(Digest &D, const Holder &H) {
    SmallVector<std::pair<unsigned, MDNode *>> All;
    H.getAllMetadata(All);
    // The numbers of kinds, and so their order, can differ between contexts.
    uint64_t Sum = 0;
    for (auto [Kind, Node] : All)
      if (!isDebug(Node) && Kinds[Kind] != "srcloc" && Kinds[Kind] != "heapallocsite")
        Sum += Digest().add(Kinds[Kind], metadata(Node)).value();
    if (Sum)
      D.add(Sum);
  }

  uint64_t metadata(const Metadata *M) {
    if (!M || isDebug(M))
      return 0;
    if (const auto *Wrapped = dyn_cast<ValueAsMetadata>(M))
      return value(Wrapped->getValue());
    return once(M, [&](Digest &D) {
      if (const auto *Text = dyn_cast<MDString>(M))
        D.add(Text->getString());
      if (const auto *Node = dyn_cast<MDNode>(M)) {
        // Two alias scopes that read alike are still two.
        D.add(Node->isDistinct() ? ++DistinctNodes : 0);
        for (const Metadata *Part : Node->operands())
          if (!isDebug(Part))
            D.add(metadata(Part));
      }
    });
  }

  bool Exact;
  uint64_t DistinctNodes = 0;
  SmallVector<StringRef, 64> Kinds;
  DenseMap<const Value *, uint64_t> Locals;
  DenseMap<const void *, uint64_t> Known;
};

} // namespace

uint64_t exactFingerprint(const Function &F) { return Hasher(F.getContext(), true).function(F); }

uint64_t exactFingerprint(const Module &M) { return Hasher(M.getContext(), true).module(M); }

std::vector<std::pair<StringRef, uint64_t>> lastingFingerprints(const Module &M) {
  Hasher Lasting(M.getContext(), false);
  std::vector<std::pair<StringRef, uint64_t>> All;
  DenseMap<const GlobalObject *, StringRef> Goals;
  for (const Annotation &A : annotationsOf(M))
    Goals[A.Subject] = A.Text;
  for (const Function &F : M) {
    if (F.isDeclaration() || !F.hasName())
      continue;
    uint64_t Code = Lasting.function(F);
    All.emplace_back(F.getName(),
                     Goals.contains(&F) ? Digest().add(Code, Goals.lookup(&F)).value() : Code);
  }
  return All;
}

} // namespace milestone
