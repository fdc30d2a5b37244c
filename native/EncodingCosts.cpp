// LLVM installs no header for its targets' opcodes and registers, so they go by name.
#include "native/EncodingCosts.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace milestone {
namespace {

constexpr ColourSet AnyColour = ~ColourSet{0};

namespace thumb {

constexpr StringLiteral Registers = "R0 R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 LR";
constexpr ColourSet Low = 0xFF;

/// Whether the operand is a multiple of Scale that fits so many bits.
bool fits(const MachineOperand &Operand, unsigned Bits, int Scale = 1) {
  return Operand.isImm() && Operand.getImm() >= 0 && Operand.getImm() % Scale == 0 &&
         isUIntN(Bits, Operand.getImm() / Scale);
}

/// The 32-bit instructions that have a 16-bit form.
void addSurcharges(const MachineInstr &MI, StringRef Name, std::vector<Surcharge> &Into) {
  auto Narrow = [&](Surcharge::Condition Unless, unsigned Registers, int Bytes = 2) {
    Surcharge Charge{Bytes, Unless, {}, MI.isCommutable()};
    for (unsigned Index = 0; Index < Registers; ++Index)
      if (MI.getOperand(Index).isReg())
        Charge.Operands.push_back({MI.getOperand(Index).getReg(), Low});
    Into.push_back(std::move(Charge));
  };
  auto IsOneOf = [&](std::initializer_list<StringRef> Names) { return is_contained(Names, Name); };
  auto Operand = [&](unsigned Index) -> const MachineOperand & { return MI.getOperand(Index); };
  if (!Name.consume_front("t2"))
    return;

  if (IsOneOf({"LDRi12", "STRi12"})) {
    if (Operand(1).isFI() || fits(Operand(2), 5, 4))
      Narrow(Surcharge::Cheap, 2);
  } else if (IsOneOf({"LDRBi12", "STRBi12", "LDRHi12", "STRHi12"})) {
    if (Operand(1).isReg() && fits(Operand(2), 5, Name.contains('H') ? 2 : 1))
      Narrow(Surcharge::Cheap, 2);
  } else if (IsOneOf({"LDRs", "LDRBs", "LDRHs", "LDRSBs", "LDRSHs", "STRs", "STRBs", "STRHs"})) {
    if (Operand(3).isImm() && Operand(3).getImm() == 0)
      Narrow(Surcharge::Cheap, 3);
  } else if (IsOneOf({"LDR_POST", "STR_POST"})) {
    if (Operand(3).isImm() && Operand(3).getImm() == 4)
      Narrow(Surcharge::Cheap, 3);
  } else if (IsOneOf({"LDRpci", "LEApcrel"}) || (Name == "MOVi" && fits(Operand(1), 8)) ||
             (Name == "MOVCCi" && fits(Operand(2), 8))) {
    Narrow(Surcharge::Cheap, 1);
  } else if (Name == "CMPri" && fits(Operand(1), 8)) {
    // A comparison with zero often folds into CBZ.
    Narrow(Surcharge::Cheap, 1, Operand(1).getImm() == 0 ? 3 : 2);
  } else if (IsOneOf({"ADDri", "SUBri"})) {
    if (Operand(1).isFI() || fits(Operand(2), 3))
      Narrow(Surcharge::Cheap, 2);
    else if (fits(Operand(2), 8))
      Narrow(Surcharge::CheapAndSame, 2);
  } else if (Name == "ADDrr") {
    Narrow(Surcharge::CheapOrSame, 3);
  } else if (Name == "SUBrr") {
    Narrow(Surcharge::Cheap, 3);
  } else if (IsOneOf({"ANDrr", "EORrr", "ORRrr", "ADCrr", "MUL", "BICrr", "SBCrr", "LSLrr", "LSRrr",
                      "ASRrr", "RORrr"})) {
    Narrow(Surcharge::CheapAndSame, 3);
  } else if (IsOneOf({"LSLri", "LSRri", "ASRri", "MVNr", "UXTB", "UXTH", "SXTB", "SXTH", "REV",
                      "REV16", "TSTrr", "CMNzrr"}) ||
             (Name == "RSBri" && Operand(2).isImm() && Operand(2).getImm() == 0)) {
    Narrow(Surcharge::Cheap, 2);
  }
}

} // namespace thumb

namespace x86 {

constexpr StringLiteral Registers = "RAX RCX RDX RBX RSI RDI RBP R8 R9 R10 R11 R12 R13 R14 R15";
constexpr ColourSet Accumulator = 1, BytesWithoutRex = 0xF, WithoutRex = 0x7F;
constexpr ColourSet NeedsIndexByte = 1 << 11, NeedsDisplacement = 1 << 6 | 1 << 12;

void addAddressSurcharges(const MachineInstr &MI, StringRef Name, std::vector<Surcharge> &Into) {
  ArrayRef<MCOperandInfo> Kinds = MI.getDesc().operands();
  size_t First = Name.starts_with("LEA") ? 1 : find_if(Kinds, [](const MCOperandInfo &Kind) {
                                                 return Kind.OperandType == MCOI::OPERAND_MEMORY;
                                               }) - Kinds.begin();
  // An address is a base, a scale, an index, a displacement and a segment.
  if (First + 5 > Kinds.size() || !MI.getOperand(First).isReg() ||
      !MI.getOperand(First + 2).isReg())
    return;
  Register Base = MI.getOperand(First).getReg();
  const MachineOperand &Displacement = MI.getOperand(First + 3);
  ColourSet Dear = (MI.getOperand(First + 2).getReg() ? 0 : NeedsIndexByte) |
                   (Displacement.isImm() && Displacement.getImm() == 0 ? NeedsDisplacement : 0);
  if (Dear)
    Into.push_back({1, Surcharge::Cheap, {{Base, ~Dear}}});
}

void addSurcharges(const MachineInstr &MI, StringRef Name, std::vector<Surcharge> &Into) {
  const MachineRegisterInfo &Registers = MI.getMF()->getRegInfo();
  const TargetRegisterInfo &Target = *Registers.getTargetRegisterInfo();
  addAddressSurcharges(MI, Name, Into);

  // A 64-bit operation has a REX prefix whatever its registers.
  bool HasRex = Name.contains("64") && !Name.starts_with("LEA64_32") && !MI.isCall() &&
                Name != "PUSH64r" && Name != "MOV32ri64" && Name != "MOV64ImmSExti8";
  Surcharge Rex{1, Surcharge::Cheap, {}};
  for (const MachineOperand &Operand : MI.explicit_operands()) {
    if (!Operand.isReg() || !Operand.getReg())
      continue;
    unsigned Bits = Operand.getSubReg() ? Target.getSubRegIdxSize(Operand.getSubReg())
                                        : Target.getRegSizeInBits(Operand.getReg(), Registers);
    Rex.Operands.push_back({Operand.getReg(), Bits == 8 ? BytesWithoutRex : WithoutRex});
    HasRex |= MI.isCopy() && Bits == 64;
  }
  if (MI.isCopy()) {
    Rex.Unless = HasRex ? Surcharge::Same : Surcharge::CheapOrSame;
    Into.push_back(std::move(Rex));
    return;
  }
  if (!HasRex)
    Into.push_back(std::move(Rex));

  // Arithmetic with a full-width constant is a byte shorter on the accumulator.
  StringRef Operation = Name.take_until(isDigit);
  const MachineOperand &Last = MI.getOperand(std::max(1U, MI.getNumExplicitOperands()) - 1);
  if (Name.contains("ri") && Last.isImm() && MI.getOperand(0).isReg() &&
      is_contained({"ADD", "SUB", "AND", "OR", "XOR", "CMP", "TEST"}, Operation) &&
      (Name.contains("8ri") || Operation == "TEST" || !isInt<8>(Last.getImm())))
    Into.push_back({1, Surcharge::Cheap, {{MI.getOperand(0).getReg(), Accumulator}}});
}

} // namespace x86

} // namespace

EncodingCosts::EncodingCosts(const MachineFunction &MF)
    : MF(MF), IsX86(MF.getTarget().getTargetTriple().isX86()) {
  const TargetRegisterInfo &Target = *MF.getSubtarget().getRegisterInfo();
  SmallVector<StringRef, 16> Names;
  (IsX86 ? x86::Registers : thumb::Registers).split(Names, ' ');
  Colours.resize(Names.size());
  for (unsigned Register = 1; Register < Target.getNumRegs(); ++Register) {
    StringRef Name = Target.getName(Register);
    if (auto *Found = Name.size() <= 3 ? find(Names, Name) : Names.end(); Found != Names.end())
      Colours[Found - Names.begin()] = Register;
  }
}

std::vector<Surcharge> EncodingCosts::surcharges() const {
  std::vector<Surcharge> All;
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block) {
      if (MI.isMetaInstruction() || MI.getNumOperands() == 0)
        continue;
      if (MI.isCopy())
        All.push_back(
            {2,
             Surcharge::Same,
             {{MI.getOperand(0).getReg(), AnyColour}, {MI.getOperand(1).getReg(), AnyColour}}});
      StringRef Name = MF.getSubtarget().getInstrInfo()->getName(MI.getOpcode());
      (IsX86 ? x86::addSurcharges : thumb::addSurcharges)(MI, Name, All);
    }
  return All;
}

int EncodingCosts::savingBytes(ColourSet Saved) const {
  // On x86-64: a push, a pop and an unwind rule. On Thumb: a wide push and pop for them all.
  if (IsX86)
    return 4 * popcount(Saved) + 2 * popcount(Saved & ~x86::WithoutRex);
  return Saved & 0xF00 ? 6 : 0;
}

} // namespace milestone
