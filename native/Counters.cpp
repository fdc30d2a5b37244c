#include "native/Counters.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace milestone {
namespace {

constexpr StringLiteral Magic = "milestone counts";
constexpr uint64_t Version = 1;

/// How a target calls Linux. Going round libc leaves errno and a program's own `open` alone.
struct Kernel {
  Triple::ArchType Arch;
  StringLiteral Call;
  uint64_t LargestPage;
  int OpenAt, Flock, Write, Ftruncate, Mmap, Close;
};

constexpr Kernel Kernels[] = {
    {Triple::x86_64,
     R"("syscall", "={rax},{rax},{rdi},{rsi},{rdx},{r10},{r8},{r9},~{rcx},~{r11},~{memory}")", 4096,
     257, 73, 1, 77, 9, 3},
    {Triple::aarch64, R"("svc 0", "={x0},{x8},{x0},{x1},{x2},{x3},{x4},{x5},~{memory}")", 65536, 56,
     32, 64, 46, 222, 57},
    {Triple::riscv64, R"("ecall", "={x10},{x17},{x10},{x11},{x12},{x13},{x14},{x15},~{memory}")",
     4096, 56, 32, 64, 46, 222, 57}};

// A mapping holds its file's lock, so processes that run at once take different files: the name's
// first letter goes from a to z. The flags are O_PATH, O_RDWR|O_CREAT, LOCK_EX|LOCK_NB, and
// MAP_SHARED|MAP_FIXED.
constexpr StringLiteral Runtime = R"(
@milestone.variable = private constant [17 x i8] c"MILESTONE_COUNTS\00"
declare ptr @getenv(ptr)

define void @milestone.map(ptr %name, i64 %header, i64 %headerSize, i64 %counters, i64 %offset,
                           i64 %size) nounwind {
entry:
  %variable = call ptr @getenv(ptr @milestone.variable)
  %path = ptrtoint ptr %variable to i64
  %isUnset = icmp eq i64 %path, 0
  br i1 %isUnset, label %done, label %enter
enter:
  %folder = SYSTEM(i64 OPENAT, i64 -100, i64 %path, i64 2097152, i64 0, i64 0, i64 0)
  %nameAddress = ptrtoint ptr %name to i64
  br label %open
open:
  %letter = phi i8 [97, %enter], [%next, %busy]
  store i8 %letter, ptr %name
  %file = SYSTEM(i64 OPENAT, i64 %folder, i64 %nameAddress, i64 66, i64 438, i64 0, i64 0)
  %lock = SYSTEM(i64 FLOCK, i64 %file, i64 6, i64 0, i64 0, i64 0, i64 0)
  %isHeld = icmp eq i64 %lock, -11
  %hasNext = icmp ne i8 %letter, 122
  %moveOn = and i1 %isHeld, %hasNext
  br i1 %moveOn, label %busy, label %describe
busy:
  SYSTEM(i64 CLOSE, i64 %file, i64 0, i64 0, i64 0, i64 0, i64 0)
  %next = add i8 %letter, 1
  br label %open
describe:
  SYSTEM(i64 WRITE, i64 %file, i64 %header, i64 %headerSize, i64 0, i64 0, i64 0)
  %end = add i64 %offset, %size
  %growth = SYSTEM(i64 FTRUNCATE, i64 %file, i64 %end, i64 0, i64 0, i64 0, i64 0)
  %hasRoom = icmp eq i64 %growth, 0
  br i1 %hasRoom, label %map, label %close
map:
  SYSTEM(i64 MMAP, i64 %counters, i64 %size, i64 3, i64 17, i64 %file, i64 %offset)
  br label %close
close:
  SYSTEM(i64 CLOSE, i64 %file, i64 0, i64 0, i64 0, i64 0, i64 0)
  SYSTEM(i64 CLOSE, i64 %folder, i64 0, i64 0, i64 0, i64 0, i64 0)
  br label %done
done:
  ret void
}
)";

const Kernel *kernelOf(const Module &M) {
  Triple Target(M.getTargetTriple());
  const Kernel *Found =
      find_if(Kernels, [&](const Kernel &K) { return K.Arch == Target.getArch(); });
  bool Fits = Target.isOSLinux() && M.getDataLayout().getPointerSizeInBits() == 64;
  return Fits && Found != std::end(Kernels) ? Found : nullptr;
}

std::string runtimeFor(const Kernel &K) {
  std::string Text = Runtime.str();
  auto Replace = [&](StringRef Word, const Twine &By) {
    for (size_t At = Text.find(Word); At != std::string::npos; At = Text.find(Word))
      Text.replace(At, Word.size(), By.str());
  };
  Replace("SYSTEM", "call i64 asm sideeffect " + K.Call);
  for (auto [Word, Number] : {std::pair{"OPENAT", K.OpenAt}, std::pair{"FLOCK", K.Flock},
                              std::pair{"WRITE", K.Write}, std::pair{"FTRUNCATE", K.Ftruncate},
                              std::pair{"MMAP", K.Mmap}, std::pair{"CLOSE", K.Close}})
    Replace(Word, Twine(Number));
  return Text;
}

GlobalVariable *addGlobal(Module &M, Constant *Value, bool IsConstant, StringRef Name) {
  return new GlobalVariable(M, Value->getType(), IsConstant, GlobalValue::InternalLinkage, Value,
                            Name);
}

/// A link knows RISC-V's extensions only from each function's attributes.
void inheritTarget(Function &Ours) {
  const Module &M = *Ours.getParent();
  auto Theirs = find_if(M, [](const Function &F) { return F.hasFnAttribute("target-features"); });
  if (Triple(M.getTargetTriple()).isRISCV() && Theirs != M.end())
    Ours.addFnAttr(Theirs->getFnAttribute("target-features"));
}

} // namespace

bool Counters::workIn(Module &M) {
  if (!kernelOf(M))
    M.getContext().emitError("milestone: a program for " + M.getTargetTriple() +
                             " cannot count; that needs Linux on x86-64, AArch64 or RV64");
  return kernelOf(M);
}

Counters::Counters(Module &M, StringRef Kind, int Tag)
    : M(M), Kind(Kind), Tag(Tag),
      Unsized(addGlobal(M, ConstantInt::get(Type::getInt64Ty(M.getContext()), 0), false, "")) {}

Constant *Counters::allot(Function &F, const Record &Meaning) {
  ++RecordCount;
  Records.text(F.getName());
  Records.number(F.hasLinkOnceODRLinkage() || F.hasWeakODRLinkage() ||
                 F.hasAvailableExternallyLinkage());
  Records.number(Meaning.Shape);
  Records.number(Meaning.Size);
  Records.number(Meaning.Weights.size());
  Records.number(Meaning.Weights.empty() ? 0 : Meaning.Weights.front().size());
  for (const std::vector<uint64_t> &Row : Meaning.Weights)
    for (uint64_t Weight : Row)
      Records.number(Weight);

  // It now writes to memory, whatever it was known or declared to do.
  F.removeFnAttr(Attribute::Memory);
  F.removeFnAttr(Attribute::Speculatable);
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallBase>(U); Call && Call->getCalledOperand() == &F)
      Call->removeFnAttr(Attribute::Memory);

  Type *Word = Unsized->getValueType();
  return ConstantExpr::getGetElementPtr(
      Word, Unsized, ConstantInt::get(Word, std::exchange(Size, Size + Meaning.Size)));
}

void Counters::add(IRBuilder<> &At, Value *First, Value *Index, Value *Amount) {
  Type *Word = At.getInt64Ty();
  Value *Counter = At.CreateGEP(Word, First, At.CreateZExt(Index, Word));
  Value *Step = Amount ? At.CreateZExtOrTrunc(Amount, Word) : At.getInt64(1);
  At.CreateStore(At.CreateAdd(At.CreateLoad(Word, Counter), Step), Counter);
}

void Counters::link(StringRef Assembly) {
  LLVMContext &Context = M.getContext();
  bool Discards = Context.shouldDiscardValueNames();
  Context.setDiscardValueNames(false);
  SMDiagnostic Complaint;
  std::unique_ptr<Module> Ours = parseAssemblyString(Assembly, Complaint, Context);
  Context.setDiscardValueNames(Discards);
  if (!Ours)
    report_fatal_error(Complaint.getMessage(), false);
  Ours->setDataLayout(M.getDataLayout());
  Ours->setTargetTriple(M.getTargetTriple());
  Linker::linkModules(M, std::move(Ours));
  for (Function &F : M)
    if (F.getName().starts_with("milestone.") && !F.hasLocalLinkage()) {
      F.setLinkage(GlobalValue::InternalLinkage);
      inheritTarget(F);
    }
}

void Counters::finish() {
  LLVMContext &Context = M.getContext();
  const Kernel &K = *kernelOf(M);
  uint64_t Bytes = alignTo(std::max<uint64_t>(Size, 1) * sizeof(uint64_t), K.LargestPage);
  GlobalVariable *Sized =
      addGlobal(M, ConstantAggregateZero::get(ArrayType::get(Type::getInt8Ty(Context), Bytes)),
                false, "milestone.counters");
  Sized->setAlignment(Align(K.LargestPage));
  Unsized->replaceAllUsesWith(Sized);
  Unsized->eraseFromParent();

  WireWriter Header;
  Header.raw(Magic);
  Header.number(Version);
  Header.text(Kind);
  Header.number(Tag);
  Header.text(M.getSourceFileName());
  Header.number(K.LargestPage);
  Header.number(RecordCount);
  Header.raw(Records.bytes());
  StringRef Text = Header.bytes();
  std::string Name = "a-" + utohexstr(xxh3_64bits(Text), true, 16) + "." + Kind;

  link(runtimeFor(K));
  Function *Map = M.getFunction("milestone.map");
  Map->setName("milestone.map." + Kind);
  Function *Start =
      Function::createWithDefaultAttr(FunctionType::get(Type::getVoidTy(Context), false),
                                      GlobalValue::InternalLinkage, 0, "milestone.start", &M);
  inheritTarget(*Start);
  IRBuilder<> At(BasicBlock::Create(Context, "", Start));
  Constant *Description =
      addGlobal(M, ConstantDataArray::getString(Context, Text, false), true, "milestone.header");
  At.CreateCall(Map,
                {addGlobal(M, ConstantDataArray::getString(Context, Name), false, "milestone.file"),
                 At.CreatePtrToInt(Description, At.getInt64Ty()), At.getInt64(Text.size()),
                 At.CreatePtrToInt(Sized, At.getInt64Ty()),
                 At.getInt64(alignTo(Text.size(), K.LargestPage)), At.getInt64(Bytes)});
  At.CreateRetVoid();
  appendToGlobalCtors(M, Start, /*Priority=*/0);
}

} // namespace milestone
