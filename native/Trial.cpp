#include "native/Trial.h"

#include "native/CodegenGate.h"
#include "native/LlvmInternals.h"
#include "native/MachineFacts.h"
#include "native/ObjectFacts.h"
#include "native/Replay.h"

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

Error Trial::optimise() {
  Machine = H.copyMachine();
  if (!Machine)
    return createStringError("LLVM has no code generator for this target");
  if (Error Unread = H.copyModule(Context).moveInto(M))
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

  std::string Complaint;
  raw_string_ostream Complaints(Complaint);
  if (verifyModule(*M, &Complaints))
    return createStringError("the IR verifier rejects it: " +
                             StringRef(Complaint).split('\n').first);
  return diagnosedError();
}

static void write(WireWriter &Wire, const MachineFacts &Facts, const ObjectFacts::Function &Sizes) {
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
}

Error Trial::measure(WireWriter &Wire) {
  if (M->getDataLayoutStr().empty())
    M->setDataLayout(Machine->createDataLayout());
  CodegenGate Gate(P, *M);
  SmallString<0> SplitDwarf;
  raw_svector_ostream ObjectStream(Object);
  raw_svector_ostream SplitDwarfStream(SplitDwarf);
  bool Splits = !Machine->Options.MCOptions.SplitDwarfFile.empty();

  // The same passes, in the same order, as clang's EmitAssemblyHelper adds.
  ObservedCodegen Codegen;
  Codegen.add(createTargetTransformInfoWrapperPass(Machine->getTargetIRAnalysis()));
  Codegen.add(new TargetLibraryInfoWrapperPass(H.Library));
  Codegen.add(createObjCARCContractPass());
  if (Machine->addPassesToEmitFile(Codegen, ObjectStream, Splits ? &SplitDwarfStream : nullptr,
                                   CodeGenFileType::ObjectFile))
    return createStringError("LLVM writes no objects for this target");
  Codegen.run(*M);
  if (Error Diagnosed = diagnosedError())
    return Diagnosed;

  Expected<ObjectFacts> Facts = ObjectFacts::read(Object);
  if (!Facts)
    return Facts.takeError();
  Wire.number(Facts->Bytes);
  Wire.number(Facts->ZeroedBytes);
  Wire.number(Warnings);
  Wire.texts(Facts->Imports);
  Wire.number(Codegen.Functions.size());
  for (const MachineFacts &Function : Codegen.Functions)
    write(Wire, Function, Facts->Functions.lookup(Function.Symbol));
  return Error::success();
}

} // namespace milestone
