#include "native/Trial.h"

#include "native/CodegenGate.h"
#include "native/LlvmInternals.h"
#include "native/NestSteering.h"
#include "native/ObjectFacts.h"
#include "native/Replay.h"
#include "native/features/Analyse.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Transforms/ObjCARC.h"

using namespace llvm;

namespace milestone {

Trial::Trial(Host &H, Plan P) : H(H), P(std::move(P)) {
  Context.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *Info, void *Self) {
        auto &T = *static_cast<Trial *>(Self);
        T.Warnings += Info->getSeverity() == DS_Warning;
        if (Info->getSeverity() == DS_Error && T.FirstError.empty()) {
          raw_string_ostream Text(T.FirstError);
          DiagnosticPrinterRawOStream Printer(Text);
          Info->print(Printer);
        }
      },
      this);
}

Error Trial::diagnosedError() const {
  return FirstError.empty() ? Error::success() : createStringError(FirstError);
}

bool Trial::usesPolly() const {
  return P.has([](const Step &S) { return S.Text == NestStep; });
}

Error Trial::copy() {
  Machine = H.copyMachine();
  if (!Machine)
    return createStringError("LLVM has no code generator for this target");
  return H.copyModule(Context).moveInto(M);
}

void Trial::analyse(WireWriter &Wire) { features::analyse(*M, Machine.get(), H.Library, Wire); }

Error Trial::optimise() {
  if (Error Unread = copy())
    return Unread;

  PassInstrumentationCallbacks Callbacks;
  OptNoneInstrumentation OptNone(/*DebugLogging=*/false);
  OptNone.registerCallbacks(Callbacks);
  Replay::watch(Callbacks);
  PassBuilder Builder = internals::copyBuilder(H.Builder, *Machine, Callbacks);

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  Functions.registerPass([&] { return TargetLibraryAnalysis(H.Library); });
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);

  ModulePassManager Passes;
  if (Error Invalid = H.addStockPipeline(Builder, P, Passes))
    return Invalid;
  Replay Steering(P, Builder, Modules);
  Passes.run(*M, Modules);
  CallSites = std::move(Steering.CallSites);

  std::string Complaint;
  raw_string_ostream Complaints(Complaint);
  if (verifyModule(*M, &Complaints))
    return createStringError("the IR verifier rejects it: " +
                             StringRef(Complaint).split('\n').first);
  return diagnosedError();
}

static MeasuredCode::Function encode(const MachineFacts &Facts,
                                     const ObjectFacts::Function &Sizes) {
  WireWriter Wire;
  Wire.text(Facts.Name);
  for (uint64_t Number : {uint64_t{Facts.Flags}, Sizes.CodeBytes, Sizes.UnwindBytes,
                          Facts.TableBytes, Facts.FrameBytes, Facts.Instructions, Facts.Blocks})
    Wire.number(Number);
  Wire.number(Facts.Calls.size());
  for (const auto &[Callee, Call] : Facts.Calls) {
    Wire.text(Callee);
    for (uint64_t Number : {Call.Ordinary, Call.Tail, Call.ExtraStack})
      Wire.number(Number);
  }
  Wire.texts(Facts.Imports);
  return {Wire.bytes(), Sizes.CodeBytes + Sizes.UnwindBytes};
}

Error Trial::generate(ObservedCodegen &Codegen) {
  CodegenGate Gate(P, *M);
  SmallString<0> SplitDwarf;
  raw_svector_ostream ObjectStream(Object);
  raw_svector_ostream SplitDwarfStream(SplitDwarf);
  bool Splits = !Machine->Options.MCOptions.SplitDwarfFile.empty();

  // The same passes, in the same order, as clang's EmitAssemblyHelper adds, and lld's backend.
  Codegen.add(createTargetTransformInfoWrapperPass(Machine->getTargetIRAnalysis()));
  Codegen.add(new TargetLibraryInfoWrapperPass(H.Library));
  Codegen.add(createObjCARCContractPass());
  if (Machine->addPassesToEmitFile(Codegen, ObjectStream, Splits ? &SplitDwarfStream : nullptr,
                                   CodeGenFileType::ObjectFile))
    return createStringError("LLVM writes no objects for this target");
  Codegen.run(*M);
  return diagnosedError();
}

/// Outlined functions are numbered afresh in each object, so their callers' facts do not carry
/// over.
static bool involvesOutlining(const MachineFacts &Facts) {
  return isOutlined(Facts.Name) ||
         any_of(Facts.Calls, [](const auto &Call) { return isOutlined(Call.first); });
}

static void writeCycles(ArrayRef<MachineFacts> Functions, WireWriter &Wire) {
  Wire.number(count_if(Functions, [](const MachineFacts &Facts) { return Facts.Cycles; }));
  for (const MachineFacts &Facts : Functions)
    if (Facts.Cycles) {
      Wire.text(Facts.Name);
      Wire.number(bit_cast<uint64_t>(*Facts.Cycles));
    }
}

Error Trial::measure(WireWriter &Wire, bool WithCycles) {
  if (M->getDataLayoutStr().empty())
    M->setDataLayout(Machine->createDataLayout());
  StringMap<uint64_t> Keys;
  for (const Function &F : *M)
    if (P.Reuses && !WithCycles && !F.isDeclarationForLinker() && F.hasName())
      Keys[F.getName()] = MeasuredCode::keyOf(F, P);
  std::vector<MeasuredCode::Function> Functions;
  StringSet<> TakenOut;
  uint64_t ReusedBytes = 0;
  for (Function &F : *M)
    if (auto Key = Keys.find(F.getName()); Key != Keys.end())
      if (const MeasuredCode::Function *Known = H.Measured.takeOut(F, Key->second)) {
        Functions.push_back(*Known);
        TakenOut.insert(F.getName());
        ReusedBytes += Known->Bytes;
      }

  ObservedCodegen Codegen;
  Codegen.EstimatesCycles = WithCycles;
  if (Error Failed = generate(Codegen))
    return Failed;
  Expected<ObjectFacts> Facts = ObjectFacts::read(Object);
  if (!Facts)
    return Facts.takeError();
  erase_if(Facts->Imports, [&](const std::string &Name) { return TakenOut.contains(Name); });
  for (MachineFacts &Function : Codegen.Functions) {
    for (auto Import = Function.Imports.begin(); Import != Function.Imports.end();)
      Import = TakenOut.contains(*Import) ? Function.Imports.erase(Import) : std::next(Import);
    Functions.push_back(encode(Function, Facts->Functions.lookup(Function.Symbol)));
    if (auto Key = Keys.find(Function.Name); Key != Keys.end() && !involvesOutlining(Function))
      H.Measured.remember(Key->second, Functions.back());
  }

  writeCycles(Codegen.Functions, Wire);
  for (uint64_t Number : {Facts->Bytes + ReusedBytes, Facts->ZeroedBytes, uint64_t{Warnings},
                          uint64_t{TakenOut.size()}})
    Wire.number(Number);
  Wire.texts(Facts->Imports);
  Wire.number(Functions.size());
  for (const MeasuredCode::Function &Function : Functions)
    Wire.raw(Function.Facts);
  Wire.number(CallSites.size());
  for (const CallSite &Call : CallSites) {
    Wire.text(Call.Caller);
    Wire.text(Call.Callee);
    Wire.number(Call.Site);
    Wire.number(Call.CalleeInstructions);
    Wire.number(Call.Inlined);
    Wire.number(Call.Features.size());
    for (double Value : Call.Features)
      Wire.number(bit_cast<uint64_t>(Value));
  }
  return Error::success();
}

} // namespace milestone
