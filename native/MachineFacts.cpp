#include "native/MachineFacts.h"

#include "native/Cycles.h"
#include "native/StackProbes.h"

#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace milestone {

bool isOutlined(StringRef Name) { return Name.starts_with("OUTLINED_FUNCTION_"); }

namespace {

/// The outliner saves the return address with a push that no frame records.
uint64_t outlinerPush(const MachineInstr *MI) {
  if (!MI || !MI->mayStore())
    return 0;
  const TargetSubtargetInfo &Target = MI->getMF()->getSubtarget();
  Register Stack = Target.getTargetLowering()->getStackPointerRegisterToSaveRestore();
  return MI->modifiesRegister(Stack, Target.getRegisterInfo())
             ? Target.getFrameLowering()->getStackAlign().value()
             : 0;
}

uint64_t frameBytes(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  const TargetFrameLowering &Lowering = *MF.getSubtarget().getFrameLowering();
  if (isOutlined(MF.getName())) {
    uint64_t Pushed = 0;
    for (const MachineInstr &MI : MF.front())
      Pushed = std::max(Pushed, outlinerPush(&MI));
    return Pushed;
  }
  // The offset of the local area is the return address, on targets whose calls push it.
  return Frame.getStackSize() + std::abs(Lowering.getOffsetOfLocalArea()) +
         (Lowering.hasReservedCallFrame(MF) ? 0 : Frame.getMaxCallFrameSize());
}

uint64_t tableBytes(const MachineFunction &MF) {
  uint64_t Bytes = 0;
  for (const Instruction &I : instructions(MF.getFunction()))
    for (const Value *Operand : I.operands())
      if (const auto *Table = dyn_cast<GlobalVariable>(Operand))
        if (Table->getName().starts_with("switch.table.") ||
            Table->getName().starts_with("reltable."))
          Bytes += MF.getDataLayout().getTypeAllocSize(Table->getValueType());
  const Triple &Target = MF.getTarget().getTargetTriple();
  if (Target.isARM() || Target.isThumb() || Target.isWasm())
    return Bytes;
  if (const MachineJumpTableInfo *Tables = MF.getJumpTableInfo())
    for (const MachineJumpTableEntry &Table : Tables->getJumpTables())
      // AArch64 packs its entries, mostly into single bytes.
      Bytes +=
          Table.MBBs.size() * (Target.isAArch64() ? 1 : Tables->getEntrySize(MF.getDataLayout()));
  for (const MachineConstantPoolEntry &Constant : MF.getConstantPool()->getConstants())
    Bytes += Constant.getSizeInBytes(MF.getDataLayout());
  return Bytes;
}

/// The empty name stands for indirect calls, so a function without one goes by its symbol.
StringRef nameOf(const GlobalValue &Global, const MachineFunction &MF) {
  return Global.hasName() ? Global.getName() : MF.getTarget().getSymbol(&Global)->getName();
}

void noteSymbols(const MachineInstr &MI, const MachineInstr *Previous, MachineFacts &Facts) {
  StringRef Callee;
  for (const MachineOperand &Operand : MI.operands()) {
    if (Operand.isGlobal()) {
      const GlobalValue *Global = Operand.getGlobal();
      const GlobalObject *Object = Global->getAliaseeObject();
      // A call through a variable is indirect, although the instruction names the variable.
      if (!isa_and_nonnull<GlobalVariable>(Object))
        Callee = nameOf(isa_and_nonnull<Function>(Object) && !Global->isInterposable() ? *Object
                                                                                       : *Global,
                        *MI.getMF());
      if (Global->isDeclarationForLinker())
        Facts.Imports.emplace(Global->getName());
    } else if (Operand.isSymbol() && !MI.isInlineAsm()) {
      Callee = Operand.getSymbolName();
      Facts.Imports.emplace(Callee);
    }
  }
  if (!MI.isCall(MachineInstr::IgnoreBundle))
    return;
  MachineFacts::Call &Call = Facts.Calls[Callee.str()];
  ++(MI.isReturn(MachineInstr::IgnoreBundle) ? Call.Tail : Call.Ordinary);
  if (isOutlined(Callee))
    Call.ExtraStack = std::max(Call.ExtraStack, outlinerPush(Previous));
}

/// Clang itself puts the initialisers of globals in .text.startup.
bool isPlaced(const Function &F) {
  return (F.hasSection() && F.getSection() != ".text.startup") ||
         F.hasFnAttribute(Attribute::SpeculativeLoadHardening);
}

MachineFacts factsOf(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  MachineFacts Facts;
  Facts.Name = nameOf(F, MF);
  Facts.Symbol = MF.getTarget().getSymbol(&F)->getName();
  Facts.FrameBytes = frameBytes(MF);
  Facts.TableBytes = tableBytes(MF);
  Facts.Blocks = MF.size();
  Facts.Flags = (!F.hasLocalLinkage() || F.hasAddressTaken() ? MachineFacts::Entry : 0) |
                (F.isWeakForLinker() ? MachineFacts::Shared : 0) |
                (MF.getFrameInfo().hasVarSizedObjects() ? MachineFacts::DynamicFrame : 0) |
                (F.isInterposable() ? MachineFacts::Replaceable : 0) |
                (isPlaced(F) ? MachineFacts::Placed : 0) |
                (MF.hasInlineAsm() ? MachineFacts::InlineAsm : 0) |
                (isOutlined(F.getName()) ? MachineFacts::Outlined : 0);
  for (const MachineBasicBlock &Block : MF) {
    const MachineInstr *Previous = nullptr;
    for (const MachineInstr &MI : Block.instrs()) {
      if (MI.isMetaInstruction() || MI.isBundle())
        continue;
      ++Facts.Instructions;
      noteSymbols(MI, Previous, Facts);
      Previous = &MI;
    }
  }
  return Facts;
}

class Observer final : public MachineFunctionPass {
public:
  explicit Observer(ObservedCodegen &Codegen) : MachineFunctionPass(ID), Codegen(Codegen) {}
  StringRef getPassName() const override { return "Milestone observer"; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    Codegen.Functions.push_back(factsOf(MF));
    if (Codegen.EstimatesCycles)
      Codegen.Functions.back().Cycles = Estimates.perCall(MF);
    if (hasFaultyStackProbe(MF))
      MF.getFunction().getContext().emitError("LLVM miscompiles the stack probe of " +
                                              MF.getName());
    return false;
  }

private:
  static inline char ID = 0;
  ObservedCodegen &Codegen;
  Cycles Estimates;
};

} // namespace

void ObservedCodegen::add(Pass *P) {
  if (P->getPassName() == "Free MachineFunction")
    PassManager::add(new Observer(*this));
  PassManager::add(P);
}

} // namespace milestone
