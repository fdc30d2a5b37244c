#include "native/features/Analyse.h"

#include "native/Guard.h"
#include "native/Natives.h"
#include "native/Wire.h"
#include "native/features/Subject.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

#include <set>

using namespace llvm;

namespace milestone::features {
namespace {

class Report {
public:
  Report(const Module &M, WireWriter &Wire) : Wire(Wire) {
    for (const Function &F : M)
      if (!F.isDeclaration()) {
        Indices.try_emplace(&F, Indices.size());
        Sizes[&F] = F.getInstructionCount();
      }
  }

  void write(Subject &S) {
    SmallVector<Row> Loops;
    for (Loop *L : S.Hot)
      Loops.push_back(loopFeatures(S, *L));
    write(runFeatures(S, Loops));
    write(inlineFeatures(S, Sizes));
    Wire.number(Loops.size());
    for (auto [L, Features] : zip(S.Hot, Loops)) {
      write(Features);
      Wire.number(L->getNumBlocks());
      for (auto [Index, Block] : enumerate(S.F))
        if (L->contains(&Block))
          Wire.number(Index);
    }
    auto Entries = S.F.getEntryCount();
    write(Entries ? static_cast<double>(Entries->getCount()) : -1);
    std::map<unsigned, double> Calls;
    for (const Instruction &I : instructions(S.F))
      if (const auto *Call = dyn_cast<CallBase>(&I))
        if (auto Callee = Indices.find(Call->getCalledFunction()); Callee != Indices.end())
          Calls[Callee->second] += S.Expected.count(*I.getParent());
    Wire.number(Calls.size());
    for (auto [Callee, Count] : Calls) {
      Wire.number(Callee);
      write(Count);
    }
  }

private:
  void write(double Value) { Wire.number(bit_cast<uint64_t>(Value)); }

  /// Only the first row of a group comes with its names.
  void write(const Row &R) {
    bool IsFirst = Named.insert(R.Cells[0].Name).second;
    Wire.number(IsFirst ? R.Cells.size() : 0);
    for (const Row::Cell &Cell : ArrayRef(R.Cells).take_front(IsFirst ? R.Cells.size() : 0))
      Wire.text(Cell.Name);
    for (const Row::Cell &Cell : R.Cells)
      write(Cell.Value);
  }

  WireWriter &Wire;
  DenseMap<const Function *, unsigned> Indices;
  DenseMap<const Function *, unsigned> Sizes;
  std::set<StringRef> Named;
};

void analyseAlone(Module &M, WireWriter &Wire) {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  std::string Name = M.getTargetTriple().empty() ? sys::getDefaultTargetTriple()
                                                 : Triple::normalize(M.getTargetTriple());
  std::string Unknown;
  const Target *Backend = TargetRegistry::lookupTarget(Name, Unknown);
  std::unique_ptr<TargetMachine> Machine(
      Backend ? Backend->createTargetMachine(Name, "", "", {}, Reloc::PIC_) : nullptr);
  analyse(M, Machine.get(), TargetLibraryInfoImpl(Triple(Name)), Wire);
}

} // namespace

void analyse(Module &M, TargetMachine *Machine, const TargetLibraryInfoImpl &Library,
             WireWriter &Wire) {
  PassBuilder Builder(Machine);
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  Functions.registerPass([&] { return TargetLibraryAnalysis(Library); });
  Builder.registerModuleAnalyses(Modules);
  Builder.registerFunctionAnalyses(Functions);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);
  Report Out(M, Wire);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    Subject S(F, Functions);
    Out.write(S);
    Functions.clear(F, "");
  }
}

} // namespace milestone::features

/// For `milestone features`, which loads the engine outside a compiler.
extern "C" JNIEXPORT jbyteArray Java_dev_milestone_llvm_features_Engine_analyse(JNIEnv *Env, jclass,
                                                                                jlong Address) {
  using namespace milestone;
  WireWriter Wire;
  guard::onNewThread([&] { features::analyseAlone(*reinterpret_cast<Module *>(Address), Wire); });
  return toJava(*Env, Wire.bytes());
}
