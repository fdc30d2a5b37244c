// What kind of work an instruction is.
#pragma once

#include "llvm/IR/IntrinsicInst.h"

namespace milestone::features {

enum class Operation : uint8_t {
  /// Phis, casts between integers, and markers.
  Free,
  Load,
  Store,
  Address,
  Integer,
  Multiply,
  Float,
  /// Also a remainder or a square root, of any type.
  Divide,
  Convert,
  /// Also a minimum, a maximum or an absolute value.
  Select,
  Shuffle,
  Branch,
  Call
};

inline Operation operationOf(const llvm::IntrinsicInst &Call) {
  namespace Intrinsic = llvm::Intrinsic;
  switch (Call.getIntrinsicID()) {
  case Intrinsic::masked_load:
  case Intrinsic::masked_gather:
    return Operation::Load;
  case Intrinsic::masked_store:
  case Intrinsic::masked_scatter:
    return Operation::Store;
  case Intrinsic::sqrt:
    return Operation::Divide;
  case Intrinsic::smin:
  case Intrinsic::smax:
  case Intrinsic::umin:
  case Intrinsic::umax:
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
  case Intrinsic::abs:
  case Intrinsic::fabs:
    return Operation::Select;
  case Intrinsic::sin:
  case Intrinsic::cos:
  case Intrinsic::exp:
  case Intrinsic::exp2:
  case Intrinsic::log:
  case Intrinsic::log2:
  case Intrinsic::log10:
  case Intrinsic::pow:
    return Operation::Call;
  default:
    if (Call.isAssumeLikeIntrinsic())
      return Operation::Free;
    if (Call.mayReadOrWriteMemory())
      return Operation::Call;
    return Call.getType()->isFPOrFPVectorTy() ? Operation::Float : Operation::Integer;
  }
}

inline Operation operationOf(const llvm::Instruction &I) {
  using namespace llvm;
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return operationOf(*Call);
  if (isa<CallBase>(I))
    return Operation::Call;
  if (isa<LoadInst>(I))
    return Operation::Load;
  if (isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    return Operation::Store;
  if (isa<GetElementPtrInst>(I))
    return Operation::Address;
  if (isa<SelectInst>(I))
    return Operation::Select;
  if (isa<ShuffleVectorInst, InsertElementInst, ExtractElementInst>(I))
    return Operation::Shuffle;
  if (isa<FPExtInst, FPTruncInst, SIToFPInst, UIToFPInst, FPToSIInst, FPToUIInst>(I))
    return Operation::Convert;
  if (I.isTerminator())
    return I.getNumSuccessors() > 1 ? Operation::Branch : Operation::Free;
  if (I.isIntDivRem() || I.getOpcode() == Instruction::FDiv || I.getOpcode() == Instruction::FRem)
    return Operation::Divide;
  if (!isa<BinaryOperator, UnaryOperator, CmpInst>(I))
    return Operation::Free;
  if (I.getOperand(0)->getType()->isFPOrFPVectorTy())
    return Operation::Float;
  return I.getOpcode() == Instruction::Mul ? Operation::Multiply : Operation::Integer;
}

/// The type of what it stores, or else of its result.
inline llvm::Type *dataType(const llvm::Instruction &I) {
  bool Stores = I.getType()->isVoidTy() && operationOf(I) == Operation::Store;
  return Stores ? I.getOperand(0)->getType() : I.getType();
}

inline unsigned lanesOf(const llvm::Instruction &I) {
  const auto *Vector = llvm::dyn_cast<llvm::VectorType>(dataType(I));
  return Vector ? Vector->getElementCount().getKnownMinValue() : 1;
}

/// Null unless it is a load or a store.
inline const llvm::Value *addressOf(const llvm::Instruction &I) {
  Operation What = operationOf(I);
  if (What != Operation::Load && What != Operation::Store)
    return nullptr;
  return I.getOperand(What == Operation::Store && I.getType()->isVoidTy() ? 1 : 0);
}

/// A multiply-add counts as two.
inline unsigned flopsOf(const llvm::Instruction &I) {
  const auto *Call = llvm::dyn_cast<llvm::IntrinsicInst>(&I);
  if (Call && (Call->getIntrinsicID() == llvm::Intrinsic::fmuladd ||
               Call->getIntrinsicID() == llvm::Intrinsic::fma))
    return 2;
  return operationOf(I) == Operation::Float && !llvm::isa<llvm::UnaryOperator>(I) ? 1 : 0;
}

} // namespace milestone::features
