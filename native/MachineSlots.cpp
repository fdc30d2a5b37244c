#include "native/MachineSlots.h"

#include "native/CodegenGate.h"
#include "native/LlvmInternals.h"
#include "native/PlaceBlocks.h"
#include "native/ReassignRegisters.h"

#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/VirtRegMap.h"
#include "llvm/IR/LegacyPassManagers.h"
#include "llvm/InitializePasses.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"

#include <cmath>
#include <mutex>

using namespace llvm;

namespace milestone::machine_slots {
namespace {

/// One of our passes, which runs where the recipe has a step of its name.
template <typename Derived> struct Slot : MachineFunctionPass {
  StringRef getPassName() const override { return Derived::Name; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Derived::declare(Usage);
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    const Step *S = CodegenGate::stepThatRuns(Derived::Name, MF.getFunction());
    if (S)
      static_cast<Derived *>(this)->carryOut(MF, S->Number);
    return S;
  }

private:
  friend Derived;
  Slot() : MachineFunctionPass(ID) {}
  static inline char ID = 0;
};

/// The allocator weighs a spill by how often it runs, but each takes the same bytes. A number of 0
/// makes all frequencies equal; any other takes their fourth root.
struct FlattenFrequencies final : Slot<FlattenFrequencies> {
  static constexpr StringLiteral Name = "milestone-flatten-frequencies";
  static void declare(AnalysisUsage &Usage) {
    Usage.addRequired<MachineBlockFrequencyInfoWrapperPass>();
    Usage.setPreservesAll();
  }
  void carryOut(MachineFunction &MF, int Number) {
    auto &Frequencies = getAnalysis<MachineBlockFrequencyInfoWrapperPass>().getMBFI();
    constexpr double Entry = 1 << 14;
    std::vector<double> Relative;
    for (const MachineBasicBlock &Block : MF)
      Relative.push_back(Frequencies.getBlockFreqRelativeToEntryBlock(&Block));
    for (auto [Block, Old] : zip(MF, Relative)) {
      // A square root is exact on every machine, which pow is not.
      double New = Number == 0 ? 1 : std::sqrt(std::sqrt(Old));
      internals::setFrequency(Frequencies, Block,
                              BlockFrequency(1 + static_cast<uint64_t>(New * Entry)));
    }
  }
};

struct PreferLowRegisters final : Slot<PreferLowRegisters> {
  static constexpr StringLiteral Name = "milestone-prefer-low-registers";
  static void declare(AnalysisUsage &Usage) { Usage.setPreservesAll(); }
  static void carryOut(MachineFunction &MF, int LeastBytes) { preferLowRegisters(MF, LeastBytes); }
};

struct ReassignRegisters final : Slot<ReassignRegisters> {
  static constexpr StringLiteral Name = "milestone-reassign-registers";
  static void declare(AnalysisUsage &Usage) {
    Usage.addRequired<LiveIntervalsWrapperPass>().addRequired<VirtRegMap>();
    Usage.addRequired<LiveRegMatrix>().setPreservesAll();
  }
  void carryOut(MachineFunction &MF, int Effort) {
    reassignRegisters(MF, getAnalysis<LiveIntervalsWrapperPass>().getLIS(),
                      getAnalysis<VirtRegMap>(), getAnalysis<LiveRegMatrix>(), Effort);
  }
};

struct PlaceBlocks final : Slot<PlaceBlocks> {
  static constexpr StringLiteral Name = "milestone-place-blocks";
  // Like the pass before it, it preserves nothing.
  static void declare(AnalysisUsage &) {}
  static void carryOut(MachineFunction &MF, int Effort) { placeBlocks(MF, Effort); }
};

/// Takes the place of a stock pass, and schedules that pass with ours before or after it.
template <bool OursFirst, typename... Ours> struct StandIn final : MachineFunctionPass {
  StandIn() : MachineFunctionPass(ID) {}
  StringRef getPassName() const override { return "Milestone slot"; }
  void preparePassManager(PMStack &Stack) override {
    PMTopLevelManager &Manager = *Stack.top()->getTopLevelManager();
    if (!OursFirst)
      Manager.schedulePass(createStock());
    (Manager.schedulePass(new Ours()), ...);
    if (OursFirst)
      Manager.schedulePass(createStock());
  }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  bool runOnMachineFunction(MachineFunction &) override { return false; }

  static void standIn(char &StockId, bool Open) {
    auto *Info = const_cast<PassInfo *>(PassRegistry::getPassRegistry()->getPassInfo(&StockId));
    if (!createStock)
      createStock = Info->getNormalCtor();
    Info->setNormalCtor(Open ? []() -> Pass * { return new StandIn(); } : createStock);
  }
  static inline PassInfo::NormalCtor_t createStock = nullptr;
  static inline char ID = 0;
};

void setOpen(bool Open) {
  // ThinLTO's backends start side by side, and each asks for stock's passes.
  static std::mutex Lock;
  static bool IsOpen = false;
  std::lock_guard Held(Lock);
  if (std::exchange(IsOpen, Open) == Open)
    return;
  initializeCodeGen(*PassRegistry::getPassRegistry());
  StandIn<false, FlattenFrequencies, PreferLowRegisters>::standIn(MachineSchedulerID, Open);
  StandIn<true, ReassignRegisters>::standIn(VirtRegRewriterID, Open);
  StandIn<false, PlaceBlocks>::standIn(MachineBlockPlacementID, Open);
}

} // namespace

void open(const Triple &Target) {
  // Another allocator need not keep the record of interference that reassignment relies on.
  cl::Option *Allocator = cl::getRegisteredOptions().lookup("regalloc");
  setOpen((Target.getArch() == Triple::x86_64 || Target.isThumb()) &&
          Allocator->getNumOccurrences() == 0);
}

void close() { setOpen(false); }

} // namespace milestone::machine_slots
