// What the choice of registers costs in bytes, on x86-64 and Thumb. These are estimates that guide
// a search: a wrong one can cost bytes, but never changes what the code does.
#pragma once

#include "llvm/CodeGen/MachineFunction.h"

namespace milestone {

/// A register whatever its width, such as RAX for EAX and AL, by its place in
/// EncodingCosts::colours.
using Colour = uint8_t;
using ColourSet = uint32_t;

/// Bytes that an instruction takes unless its registers meet a condition.
struct Surcharge {
  enum Condition {
    /// Each register is among its cheap ones.
    Cheap,
    /// The first register is also one of the others.
    Same,
    CheapAndSame,
    CheapOrSame
  };
  struct Operand {
    llvm::Register Register;
    ColourSet Cheap;
  };

  int Bytes;
  Condition Unless;
  llvm::SmallVector<Operand, 3> Operands;
  /// In CheapAndSame, whether the third register may be the one that equals the first.
  bool Commutes = true;
};

class EncodingCosts {
public:
  explicit EncodingCosts(const llvm::MachineFunction &MF);

  /// The registers that may be exchanged, in their widest form.
  llvm::ArrayRef<llvm::MCRegister> colours() const { return Colours; }

  /// Those of every instruction.
  std::vector<Surcharge> surcharges() const;

  /// The bytes of saving and restoring these callee-saved registers.
  int savingBytes(ColourSet Saved) const;

private:
  const llvm::MachineFunction &MF;
  bool IsX86;
  llvm::SmallVector<llvm::MCRegister, 32> Colours;
};

} // namespace milestone
