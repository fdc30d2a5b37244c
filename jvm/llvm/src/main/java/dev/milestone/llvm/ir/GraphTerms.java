package dev.milestone.llvm.ir;

import dev.milestone.core.graph.CallKind;
import dev.milestone.core.graph.NodeTrait;
import dev.milestone.core.graph.Opcode;
import dev.milestone.core.graph.TypeClass;
import org.bytedeco.llvm.LLVM.LLVMTypeRef;
import org.bytedeco.llvm.global.LLVM;

/** Translates LLVM's opcodes, types and intrinsics into the graph's words, which outlast them. */
final class GraphTerms {
  private static final String[] MARKERS = {
    "llvm.lifetime.",
    "llvm.assume",
    "llvm.invariant.",
    "llvm.experimental.noalias.",
    "llvm.donothing",
    "llvm.sideeffect"
  };

  private GraphTerms() {}

  static Opcode opcode(int llvmOpcode) {
    return switch (llvmOpcode) {
      case LLVM.LLVMRet -> Opcode.RET;
      case LLVM.LLVMBr -> Opcode.BR;
      case LLVM.LLVMSwitch -> Opcode.SWITCH;
      case LLVM.LLVMIndirectBr -> Opcode.INDIRECTBR;
      case LLVM.LLVMInvoke -> Opcode.INVOKE;
      case LLVM.LLVMCallBr -> Opcode.CALLBR;
      case LLVM.LLVMUnreachable -> Opcode.UNREACHABLE;
      case LLVM.LLVMResume -> Opcode.RESUME;
      case LLVM.LLVMLandingPad -> Opcode.LANDINGPAD;
      case LLVM.LLVMAdd -> Opcode.ADD;
      case LLVM.LLVMSub -> Opcode.SUB;
      case LLVM.LLVMMul -> Opcode.MUL;
      case LLVM.LLVMUDiv -> Opcode.UDIV;
      case LLVM.LLVMSDiv -> Opcode.SDIV;
      case LLVM.LLVMURem -> Opcode.UREM;
      case LLVM.LLVMSRem -> Opcode.SREM;
      case LLVM.LLVMShl -> Opcode.SHL;
      case LLVM.LLVMLShr -> Opcode.LSHR;
      case LLVM.LLVMAShr -> Opcode.ASHR;
      case LLVM.LLVMAnd -> Opcode.AND;
      case LLVM.LLVMOr -> Opcode.OR;
      case LLVM.LLVMXor -> Opcode.XOR;
      case LLVM.LLVMFNeg -> Opcode.FNEG;
      case LLVM.LLVMFAdd -> Opcode.FADD;
      case LLVM.LLVMFSub -> Opcode.FSUB;
      case LLVM.LLVMFMul -> Opcode.FMUL;
      case LLVM.LLVMFDiv -> Opcode.FDIV;
      case LLVM.LLVMFRem -> Opcode.FREM;
      case LLVM.LLVMAlloca -> Opcode.ALLOCA;
      case LLVM.LLVMLoad -> Opcode.LOAD;
      case LLVM.LLVMStore -> Opcode.STORE;
      case LLVM.LLVMGetElementPtr -> Opcode.GETELEMENTPTR;
      case LLVM.LLVMFence -> Opcode.FENCE;
      case LLVM.LLVMTrunc -> Opcode.TRUNC;
      case LLVM.LLVMZExt -> Opcode.ZEXT;
      case LLVM.LLVMSExt -> Opcode.SEXT;
      case LLVM.LLVMFPToUI -> Opcode.FPTOUI;
      case LLVM.LLVMFPToSI -> Opcode.FPTOSI;
      case LLVM.LLVMUIToFP -> Opcode.UITOFP;
      case LLVM.LLVMSIToFP -> Opcode.SITOFP;
      case LLVM.LLVMFPTrunc -> Opcode.FPTRUNC;
      case LLVM.LLVMFPExt -> Opcode.FPEXT;
      case LLVM.LLVMPtrToInt -> Opcode.PTRTOINT;
      case LLVM.LLVMIntToPtr -> Opcode.INTTOPTR;
      case LLVM.LLVMBitCast -> Opcode.BITCAST;
      case LLVM.LLVMAddrSpaceCast -> Opcode.ADDRSPACECAST;
      case LLVM.LLVMICmp -> Opcode.ICMP;
      case LLVM.LLVMFCmp -> Opcode.FCMP;
      case LLVM.LLVMPHI -> Opcode.PHI;
      case LLVM.LLVMCall -> Opcode.CALL;
      case LLVM.LLVMSelect -> Opcode.SELECT;
      case LLVM.LLVMFreeze -> Opcode.FREEZE;
      case LLVM.LLVMExtractElement -> Opcode.EXTRACTELEMENT;
      case LLVM.LLVMInsertElement -> Opcode.INSERTELEMENT;
      case LLVM.LLVMShuffleVector -> Opcode.SHUFFLEVECTOR;
      case LLVM.LLVMExtractValue -> Opcode.EXTRACTVALUE;
      case LLVM.LLVMInsertValue -> Opcode.INSERTVALUE;
      case LLVM.LLVMAtomicRMW -> Opcode.ATOMICRMW;
      case LLVM.LLVMAtomicCmpXchg -> Opcode.CMPXCHG;
      case LLVM.LLVMVAArg -> Opcode.VA_ARG;
      case LLVM.LLVMCleanupRet,
          LLVM.LLVMCatchRet,
          LLVM.LLVMCatchPad,
          LLVM.LLVMCleanupPad,
          LLVM.LLVMCatchSwitch ->
          Opcode.FUNCLET;
      default -> Opcode.OTHER;
    };
  }

  static TypeClass typeClass(LLVMTypeRef type) {
    return switch (LLVM.LLVMGetTypeKind(type)) {
      case LLVM.LLVMVoidTypeKind, LLVM.LLVMLabelTypeKind -> TypeClass.VOID;
      case LLVM.LLVMIntegerTypeKind -> integerClass(LLVM.LLVMGetIntTypeWidth(type));
      case LLVM.LLVMFloatTypeKind -> TypeClass.FLOAT;
      case LLVM.LLVMDoubleTypeKind -> TypeClass.DOUBLE;
      case LLVM.LLVMHalfTypeKind,
          LLVM.LLVMBFloatTypeKind,
          LLVM.LLVMX86_FP80TypeKind,
          LLVM.LLVMFP128TypeKind,
          LLVM.LLVMPPC_FP128TypeKind ->
          TypeClass.OTHER_FLOAT;
      case LLVM.LLVMPointerTypeKind -> TypeClass.POINTER;
      case LLVM.LLVMVectorTypeKind, LLVM.LLVMScalableVectorTypeKind -> TypeClass.VECTOR;
      case LLVM.LLVMStructTypeKind, LLVM.LLVMArrayTypeKind -> TypeClass.AGGREGATE;
      default -> TypeClass.OTHER;
    };
  }

  private static TypeClass integerClass(int bits) {
    if (bits <= 8) {
      return bits == 1 ? TypeClass.I1 : TypeClass.I8;
    }
    if (bits <= 32) {
      return bits <= 16 ? TypeClass.I16 : TypeClass.I32;
    }
    return bits <= 64 ? TypeClass.I64 : TypeClass.WIDE_INTEGER;
  }

  /** The mask of the trait that an integer comparison's predicate gives it, if any. */
  static int comparisonTraits(int predicate) {
    return switch (predicate) {
      case LLVM.LLVMIntEQ, LLVM.LLVMIntNE -> NodeTrait.EQUALITY_COMPARISON.mask();
      case LLVM.LLVMIntSGT, LLVM.LLVMIntSGE, LLVM.LLVMIntSLT, LLVM.LLVMIntSLE ->
          NodeTrait.SIGNED_COMPARISON.mask();
      default -> 0;
    };
  }

  /** The kind of a call of this intrinsic; NONE for debug information, which the graph omits. */
  static CallKind intrinsicKind(String name) {
    if (name.startsWith("llvm.dbg.")) {
      return CallKind.NONE;
    }
    for (String marker : MARKERS) {
      if (name.startsWith(marker)) {
        return CallKind.MARKER;
      }
    }
    return name.startsWith("llvm.mem") ? CallKind.MEMORY_INTRINSIC : CallKind.OTHER_INTRINSIC;
  }
}
