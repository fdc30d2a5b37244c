#include "native/Throughput.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/MCA/Context.h"
#include "llvm/MCA/HWEventListener.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace milestone {
namespace {

/// A call and the branch back from it, without the callee's work.
constexpr unsigned CallCycles = 4;
constexpr size_t LongestBody = 1500;
/// A loop runs until it has retired about so many instructions.
constexpr size_t SimulatedInstructions = 320;
constexpr size_t FewestIterations = 3;
constexpr size_t MostIterations = 48;

bool isCode(const MachineInstr &MI) { return !MI.isMetaInstruction() && !MI.isBundle(); }

/// The model looks at registers and a few immediates, so a symbol may stand as any number.
MCInst lower(const MachineInstr &MI) {
  MCInst Lowered;
  Lowered.setOpcode(MI.getOpcode());
  for (const MachineOperand &Operand : MI.explicit_operands())
    Lowered.addOperand(Operand.isReg()
                           ? MCOperand::createReg(Operand.getReg())
                           : MCOperand::createImm(Operand.isImm() ? Operand.getImm() : 1));
  return Lowered;
}

/// Notes the cycle in which each iteration retires.
class Laps final : public mca::HWEventListener {
public:
  explicit Laps(size_t Length) : Length(Length) {}
  using HWEventListener::onEvent;
  void onCycleEnd() override { ++Cycle; }
  void onEvent(const mca::HWInstructionEvent &Event) override {
    if (Event.Type == mca::HWInstructionEvent::Retired && ++Retired % Length == 0)
      Ends.push_back(Cycle);
  }

  /// Without the first quarter, in which the pipeline fills.
  double mean() const {
    if (Ends.size() < 2)
      return 0;
    size_t First = Ends.size() / 4;
    return (Ends.back() - Ends[First]) / static_cast<double>(Ends.size() - 1 - First);
  }

private:
  size_t Length;
  size_t Retired = 0;
  unsigned Cycle = 0;
  SmallVector<unsigned> Ends;
};

} // namespace

Throughput::Throughput(const MachineFunction &MF)
    : Target(MF.getSubtarget()), Instructions(*MF.getTarget().getMCInstrInfo()),
      Registers(*MF.getTarget().getMCRegisterInfo()),
      Idioms(MF.getTarget().getTarget().createMCInstrAnalysis(&Instructions)),
      Instruments(Target, Instructions),
      Builder(Target, Instructions, Registers, Idioms.get(), Instruments, CallCycles),
      UnitMasks(Target.getSchedModel().getNumProcResourceKinds()) {
  mca::computeProcResourceMasks(Target.getSchedModel(), UnitMasks);
}

Throughput::Simulated Throughput::describe(const MachineInstr &MI) {
  // The library warns on standard error of each call and return that it is given.
  const MCInstrDesc &Kind = MI.getDesc();
  if (Kind.isCall() || Kind.isReturn() || !isTargetSpecificOpcode(MI.getOpcode()) ||
      MI.getNumExplicitOperands() < Kind.getNumOperands())
    return nullptr;
  return expectedToOptional(Builder.createInstruction(lower(MI), {})).value_or(nullptr);
}

double Throughput::bound(const MachineBasicBlock &Block) {
  const MCSchedModel &Model = Target.getSchedModel();
  SmallVector<unsigned, 32> Busy(UnitMasks.size());
  unsigned MicroOperations = 0;
  double Undescribed = 0;
  for (const MachineInstr &MI : make_filter_range(Block.instrs(), isCode)) {
    Simulated Described = describe(MI);
    if (!Described) {
      Undescribed += MI.getDesc().isCall() ? CallCycles : 1;
      continue;
    }
    MicroOperations += Described->getNumMicroOps();
    for (const auto &[Mask, Usage] : Described->getDesc().Resources)
      Busy[find(UnitMasks, Mask) - UnitMasks.begin()] += Usage.size();
  }
  return Undescribed + mca::computeBlockRThroughput(Model, Model.IssueWidth, MicroOperations, Busy);
}

double Throughput::steadyState(Path Blocks) {
  SmallVector<const MachineInstr *> Code;
  hash_code Key = 0;
  for (const MachineBasicBlock *Block : Blocks)
    for (const MachineInstr &MI : make_filter_range(Block->instrs(), isCode)) {
      if (MI.getDesc().isCall() || Code.size() == LongestBody)
        return 0;
      Code.push_back(&MI);
      Key = hash_combine(Key, MI.getOpcode());
      for (const MCOperand &Operand : lower(MI))
        Key = hash_combine(Key, Operand.isReg() ? Operand.getReg() : Operand.getImm());
    }
  auto [Known, IsNew] = KnownLoops.try_emplace(Key, 0);
  if (IsNew) {
    SmallVector<Simulated> Body;
    for (const MachineInstr *MI : Code)
      if (Simulated Described = describe(*MI))
        Body.push_back(std::move(Described));
    Known->second = Body.empty() ? 0 : simulate(Body);
  }
  return Known->second;
}

double Throughput::simulate(ArrayRef<Simulated> Body) const {
  mca::CircularSourceMgr Source(
      Body, std::clamp(SimulatedInstructions / Body.size(), FewestIterations, MostIterations));
  mca::CustomBehaviour Plain(Target, Source, Instructions);
  mca::Context Hardware(Registers, Target);
  // Each 0 asks for the model's own figure, as llvm-mca does by default.
  mca::PipelineOptions Defaults(0, 0, 0, 0, 0, 0, /*NoAlias=*/true);
  Laps Timer(Body.size());
  std::unique_ptr<mca::Pipeline> Core = Hardware.createDefaultPipeline(Defaults, Source, Plain);
  Core->addEventListener(&Timer);
  return expectedToOptional(Core->run()) ? Timer.mean() : 0;
}

} // namespace milestone
