#include "native/InstructionBytes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace milestone {
namespace {

StringRef nameOf(const MachineOperand &Operand, const TargetRegisterInfo &Registers) {
  return Operand.isReg() && Operand.getReg() ? Registers.getName(Operand.getReg()) : "";
}

/// The bytes after ModRM. An address is a base, a scale, an index, a displacement and a segment.
unsigned addressBytes(const MachineInstr &MI, unsigned First, const TargetRegisterInfo &Registers) {
  StringRef Base = nameOf(MI.getOperand(First), Registers);
  const MachineOperand &Displacement = MI.getOperand(First + 3);
  unsigned IndexByte = !nameOf(MI.getOperand(First + 2), Registers).empty() || Base.empty() ||
                       Base == "RSP" || Base == "R12";
  if (!Displacement.isImm() || !isInt<8>(Displacement.getImm()) || Base.empty() || Base == "RIP")
    return IndexByte + 4;
  return IndexByte + (Displacement.getImm() != 0 || Base == "RBP" || Base == "R13");
}

unsigned x86Bytes(const MachineInstr &MI, StringRef Name, const TargetRegisterInfo &Registers) {
  auto StartsWith = [&](std::initializer_list<StringRef> Prefixes) {
    return any_of(Prefixes, [&](StringRef Prefix) { return Name.starts_with(Prefix); });
  };
  if (StartsWith({"RET", "CDQ", "LEAVE"}))
    return 1;
  if (StartsWith({"CALL64pcrel", "TAILJMPd"}))
    return 5;
  bool IsStackOrJump = StartsWith({"PUSH", "POP", "CALL", "JMP", "TAILJMP"});
  bool Rex = Name.contains("64") && !IsStackOrJump && !StartsWith({"LEA64_32"});
  bool IsVector = false;
  unsigned Bytes = StartsWith({"PUSH64r", "POP64r", "PUSH64i", "MOV32ri", "MOV8ri"}) ? 1 : 2;
  ArrayRef<MCOperandInfo> Kinds = MI.getDesc().operands();
  for (unsigned Index = 0, AddressEnd = 0; Index < Kinds.size(); ++Index) {
    const MachineOperand &Operand = MI.getOperand(Index);
    StringRef Register = nameOf(Operand, Registers);
    IsVector |= Register.contains("MM");
    Rex |= (Register.size() > 1 && isDigit(Register[1])) || Register == "SIL" ||
           Register == "DIL" || Register == "BPL";
    bool IsAddress =
        Kinds[Index].OperandType == MCOI::OPERAND_MEMORY || (Index == 1 && StartsWith({"LEA"}));
    if (Index >= AddressEnd && IsAddress && Index + 5 <= Kinds.size()) {
      Bytes += addressBytes(MI, Index, Registers);
      AddressEnd = Index + 5;
    } else if (Index >= AddressEnd && !Operand.isReg() && !StartsWith({"CMOV", "SETCC"})) {
      bool IsShort = Operand.isImm() && isInt<8>(Operand.getImm()) && !StartsWith({"MOV", "TEST"});
      Bytes += IsShort || Name.contains("8ri") || Name.contains("8mi") ? 1
               : Name == "MOV64ri"                                     ? 7
               : Name.contains("16")                                   ? 2
                                                                       : 4;
    }
  }
  if (IsVector)
    return Bytes + Rex + (Name.contains("PS") ? 1 : 2);
  bool Escapes = StartsWith({"MOVZX", "MOVSX", "CMOV", "SETCC", "BT", "BS"}) &&
                 !StartsWith({"MOVSX64rr32", "MOVSX64rm32"});
  return Bytes + Rex + Escapes + (!Escapes && Name.contains("16"));
}

} // namespace

unsigned instructionBytes(const MachineInstr &MI) {
  const MachineFunction &MF = *MI.getMF();
  const TargetInstrInfo &Instructions = *MF.getSubtarget().getInstrInfo();
  if (MI.isMetaInstruction())
    return 0;
  if (!MF.getTarget().getTargetTriple().isX86())
    return Instructions.getInstSizeInBytes(MI);
  return x86Bytes(MI, Instructions.getName(MI.getOpcode()), *MF.getSubtarget().getRegisterInfo());
}

} // namespace milestone
