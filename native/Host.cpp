#include "native/Host.h"

#include "native/Annotations.h"
#include "native/LlvmInternals.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace milestone {

static TargetLibraryInfoImpl libraryOf(Module &M, ModuleAnalysisManager &Analyses) {
  if (M.empty())
    return TargetLibraryInfoImpl(Triple(M.getTargetTriple()));
  auto &Functions = Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  return internals::libraryBaseline(Functions.getResult<TargetLibraryAnalysis>(*M.begin()));
}

Host::Host(PassBuilder &Builder, Module &M, ModuleAnalysisManager &Analyses,
           std::optional<OptimizationLevel> Level)
    : Builder(Builder), Library(libraryOf(M, Analyses)), M(M), Level(Level) {}

ArrayRef<std::string> Host::clangArguments(const PassBuilder &Builder) {
  TargetMachine *Machine = internals::targetMachine(Builder);
  return Machine ? Machine->Options.MCOptions.CommandLineArgs : ArrayRef<std::string>();
}

const std::vector<std::string> &Host::linkerArguments() {
  // lld tells a plugin nothing of its options.
  static const std::vector<std::string> Arguments = [] {
    StringRef Program = sys::path::filename(program_invocation_name);
    bool IsLld = Program.starts_with("ld") || Program.contains("lld") || Program.contains("-ld");
    auto Line = MemoryBuffer::getFileAsStream("/proc/self/cmdline");
    if (!IsLld || !Line)
      return std::vector<std::string>();
    SmallVector<const char *> Words;
    for (StringRef Rest = (*Line)->getBuffer(); !Rest.empty(); Rest = Rest.split('\0').second)
      Words.push_back(Rest.begin()); // Each word ends in a null character.
    BumpPtrAllocator Memory;
    consumeError(
        cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine).expandResponseFiles(Words));
    return std::vector<std::string>(Words.begin(), Words.end());
  }();
  return Arguments;
}

std::string Host::triple() const {
  return M.getTargetTriple().empty() ? sys::getDefaultTargetTriple()
                                     : Triple::normalize(M.getTargetTriple());
}

static StringRef profileKind(const std::optional<PGOOptions> &Profile) {
  if (!Profile)
    return "NONE";
  if (Profile->CSAction != PGOOptions::NoCSAction || Profile->Action == PGOOptions::IRInstr ||
      Profile->Action == PGOOptions::SampleUse || !Profile->MemoryProfile.empty())
    return "OTHER";
  return Profile->Action == PGOOptions::IRUse ? "COUNTS" : "NONE";
}

/// A link does not see the flags that its inputs were compiled with, only what they left behind.
static bool writesProfile(const Module &M) {
  static constexpr StringLiteral Symbols[] = {"__profc_",         "__llvm_gcov_",   "__sancov_gen_",
                                              "__sanitizer_cov_", "__cyg_profile_", "__memprof_"};
  static constexpr StringLiteral Attributes[] = {"instrument-function-entry-inlined", "fentry-call",
                                                 "xray-instruction-threshold"};
  return any_of(M.global_objects(), [](const GlobalObject &G) {
    const auto *F = dyn_cast<Function>(&G);
    return any_of(Symbols, [&](StringRef Prefix) { return G.getName().starts_with(Prefix); }) ||
           (F && any_of(Attributes, [&](StringRef Name) { return F->hasFnAttribute(Name); }));
  });
}

/// In a mixed link the tests may all be in ThinLTO's modules, and only their targets in this one.
static bool testsTypes(const Module &M) {
  return M.getNamedMetadata("cfi.functions") || any_of(M, [](const Function &F) {
           return !F.use_empty() && (F.getName().starts_with("llvm.type.") ||
                                     F.getName().starts_with("llvm.public.type."));
         });
}

void Host::describe(WireWriter &Wire, StringRef Options) const {
  LLVMContext &Context = M.getContext();
  Wire.text(Options);
  Wire.text(M.getSourceFileName());
  Wire.text(triple());
  Wire.number(Level ? Level->getSizeLevel() : 0);
  Wire.number(M.getInstructionCount());
  Wire.text(!linkerArguments().empty() && writesProfile(M)
                ? "OTHER"
                : profileKind(internals::profileOptions(Builder)));
  Wire.number(Context.getOptPassGate().isEnabled());
  Wire.number(Context.getLLVMRemarkStreamer() ||
              Context.getDiagHandlerPtr()->isPassedOptRemarkEnabled("milestone"));
  Wire.number(testsTypes(M));
  Wire.number(any_of(M, [](const Function &F) { return F.hasFnAttribute("no-builtins"); }));
  Wire.texts(clangArguments(Builder));
  Wire.texts(linkerArguments());
  std::vector<Annotation> Annotations = annotationsOf(M);
  Wire.number(Annotations.size());
  for (const Annotation &A : Annotations) {
    Wire.text(A.Subject->getName());
    Wire.text(A.Text);
    Wire.number(isa<Function>(A.Subject));
    Wire.number(!A.Subject->isDeclaration());
  }
}

void Host::snapshot() {
  if (!Bitcode.empty())
    return;
  // Passes walk use lists, so a copy that loses their order compiles to other bytes.
  BitcodeWriter Writer(Bitcode);
  Writer.writeModule(M, /*ShouldPreserveUseListOrder=*/true);
  Writer.writeStrtab();
}

Expected<std::unique_ptr<Module>> Host::copyModule(LLVMContext &Into) {
  snapshot();
  Into.setDiscardValueNames(M.getContext().shouldDiscardValueNames());
  if (M.getContext().isODRUniquingDebugTypes())
    Into.enableDebugTypeODRUniquing();
  StringRef Bytes(Bitcode.data(), Bitcode.size());
  auto Copy = parseBitcodeFile(MemoryBufferRef(Bytes, M.getModuleIdentifier()), Into);
  if (Copy)
    internals::copyNameCounter(M, **Copy);
  return Copy;
}

std::unique_ptr<TargetMachine> Host::copyMachine() const {
  TargetMachine *Real = internals::targetMachine(Builder);
  std::string Unknown;
  const Target *Backend = TargetRegistry::lookupTarget(triple(), Unknown);
  if (!Backend)
    return nullptr;
  TargetOptions Options = Real ? Real->Options : TargetOptions();
  Options.StackUsageOutput.clear();
  // `opt` generates no code, so stand in for the compile that would follow it.
  Reloc::Model Relocation = M.getPICLevel() == PICLevel::NotPIC ? Reloc::Static : Reloc::PIC_;
  std::unique_ptr<TargetMachine> Copy(Backend->createTargetMachine(
      Real ? Real->getTargetTriple().str() : triple(), Real ? Real->getTargetCPU() : "",
      Real ? Real->getTargetFeatureString() : "", Options,
      Level ? Real->getRelocationModel() : Relocation,
      Level ? Real->getCodeModel() : M.getCodeModel(),
      Level ? Real->getOptLevel() : CodeGenOptLevel::Default));
  if (Real) {
    Copy->setPGOOption(Real->getPGOOption());
    Copy->setLargeDataThreshold(internals::largeDataThreshold(*Real));
  }
  return Copy;
}

Error Host::addStockPipeline(PassBuilder &Copy, const Plan &P, ModulePassManager &Passes) const {
  if (!Level)
    return Copy.parsePassPipeline(Passes, P.Pipeline);
  Passes.addPass(linkerArguments().empty() ? Copy.buildPerModuleDefaultPipeline(*Level)
                                           : Copy.buildLTODefaultPipeline(*Level, &Summary));
  return Error::success();
}

} // namespace milestone
