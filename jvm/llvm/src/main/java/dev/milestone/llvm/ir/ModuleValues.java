package dev.milestone.llvm.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.graph.CallKind;
import dev.milestone.core.graph.NodeTrait;
import dev.milestone.core.graph.TypeClass;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.llvm.LLVM.LLVMModuleRef;
import org.bytedeco.llvm.LLVM.LLVMTargetDataRef;
import org.bytedeco.llvm.LLVM.LLVMTypeRef;
import org.bytedeco.llvm.LLVM.LLVMValueRef;
import org.bytedeco.llvm.global.LLVM;

/**
 * The functions, globals and constants of a module. Each is asked about once, since JNI is dear.
 */
final class ModuleValues {
  /** An operand that is not an instruction, an argument or a block. */
  static final class Constant {
    /** Counts up in the order of first use, so that nothing depends on an address. */
    final int id;

    final TypeClass type;
    int traits;
    int bits;

    /** What a call of this value is. */
    CallKind callKind = CallKind.INDIRECT;

    /** The index among the defined functions, or -1. */
    int function = -1;

    /** Scratch for the function being walked, which leaves both at zero. */
    int uses;

    int calls;

    Constant(int id, TypeClass type) {
      this.id = id;
      this.type = type;
    }
  }

  private final LLVMTargetDataRef layout;
  private final LongIntMap ids = new LongIntMap();
  private final List<Constant> constants = new ArrayList<>();
  private final List<LLVMValueRef> definitions = new ArrayList<>();
  private final LongIntMap definitionIndices = new LongIntMap();
  private boolean hasDebugIntrinsics;

  ModuleValues(LLVMModuleRef module) {
    layout = LLVM.LLVMGetModuleDataLayout(module);
    for (LLVMValueRef function = LLVM.LLVMGetFirstFunction(module);
        function != null;
        function = LLVM.LLVMGetNextFunction(function)) {
      if (LLVM.LLVMIsDeclaration(function) == 0) {
        definitionIndices.put(function.address(), definitions.size());
        definitions.add(function);
      } else if (LLVM.LLVMGetIntrinsicID(function) != 0) {
        hasDebugIntrinsics |= GraphTerms.intrinsicKind(name(function)) == CallKind.NONE;
      }
    }
  }

  /** The functions with a body, in module order. */
  List<LLVMValueRef> definitions() {
    return definitions;
  }

  boolean isDebugIntrinsic(LLVMValueRef instruction) {
    return hasDebugIntrinsics && LLVM.LLVMIsADbgInfoIntrinsic(instruction) != null;
  }

  long bytesOf(LLVMTypeRef type) {
    // LLVM aborts when asked for the fixed size of a type that holds a scalable vector.
    LLVMTypeRef element = type;
    while (LLVM.LLVMGetTypeKind(element) == LLVM.LLVMArrayTypeKind) {
      element = LLVM.LLVMGetElementType(element);
    }
    if (LLVM.LLVMGetTypeKind(element) == LLVM.LLVMStructTypeKind
        && LLVM.LLVMCountStructElementTypes(element) > 0) {
      element = LLVM.LLVMStructGetTypeAtIndex(element, 0);
    }
    int kind = LLVM.LLVMGetTypeKind(element);
    return kind == LLVM.LLVMScalableVectorTypeKind || kind == LLVM.LLVMTargetExtTypeKind
        ? 0
        : LLVM.LLVMABISizeOfType(layout, type);
  }

  Constant constant(LLVMValueRef value) {
    int id = ids.get(value.address());
    if (id != LongIntMap.ABSENT) {
      return constants.get(id);
    }
    Constant constant =
        new Constant(constants.size(), GraphTerms.typeClass(LLVM.LLVMTypeOf(value)));
    ids.put(value.address(), constant.id);
    constants.add(constant);
    switch (LLVM.LLVMGetValueKind(value)) {
      case LLVM.LLVMConstantIntValueKind -> describeInteger(value, constant);
      case LLVM.LLVMFunctionValueKind -> describeFunction(value, constant);
      case LLVM.LLVMGlobalAliasValueKind, LLVM.LLVMGlobalIFuncValueKind -> {
        constant.traits = NodeTrait.GLOBAL_OPERAND.mask();
        constant.callKind = CallKind.EXTERNAL;
      }
      case LLVM.LLVMGlobalVariableValueKind,
          LLVM.LLVMConstantExprValueKind,
          LLVM.LLVMBlockAddressValueKind ->
          constant.traits = NodeTrait.GLOBAL_OPERAND.mask();
      case LLVM.LLVMConstantFPValueKind -> constant.traits = NodeTrait.FLOAT_OPERAND.mask();
      case LLVM.LLVMConstantPointerNullValueKind, LLVM.LLVMConstantAggregateZeroValueKind ->
          constant.traits = NodeTrait.ZERO_OPERAND.mask();
      case LLVM.LLVMUndefValueValueKind, LLVM.LLVMPoisonValueValueKind ->
          constant.traits = NodeTrait.UNDEFINED_OPERAND.mask();
      case LLVM.LLVMConstantArrayValueKind,
          LLVM.LLVMConstantStructValueKind,
          LLVM.LLVMConstantVectorValueKind,
          LLVM.LLVMConstantDataArrayValueKind,
          LLVM.LLVMConstantDataVectorValueKind ->
          constant.traits = NodeTrait.AGGREGATE_OPERAND.mask();
      case LLVM.LLVMInlineAsmValueKind -> constant.callKind = CallKind.ASSEMBLY;
      default -> {}
    }
    return constant;
  }

  private static void describeInteger(LLVMValueRef value, Constant constant) {
    constant.traits = NodeTrait.INTEGER_OPERAND.mask();
    if (constant.type == TypeClass.WIDE_INTEGER) {
      constant.bits = Long.SIZE + 1; // The C API cannot read more than 64 bits.
      return;
    }
    long number = LLVM.LLVMConstIntGetSExtValue(value);
    constant.bits = signedBits(number);
    if (number == 0) {
      constant.traits |= NodeTrait.ZERO_OPERAND.mask();
    } else if (number < 0) {
      constant.traits |= NodeTrait.NEGATIVE_OPERAND.mask();
    } else if (Long.bitCount(number) == 1) {
      constant.traits |= NodeTrait.POWER_OF_TWO_OPERAND.mask();
    }
  }

  private void describeFunction(LLVMValueRef function, Constant constant) {
    constant.traits = NodeTrait.GLOBAL_OPERAND.mask();
    constant.function = definitionIndices.get(function.address());
    if (constant.function != LongIntMap.ABSENT) {
      constant.callKind =
          isLocal(LLVM.LLVMGetLinkage(function)) ? CallKind.LOCAL : CallKind.EXPORTED;
    } else if (LLVM.LLVMGetIntrinsicID(function) != 0) {
      constant.callKind = GraphTerms.intrinsicKind(name(function));
    } else {
      constant.callKind = CallKind.EXTERNAL;
    }
  }

  static boolean isLocal(int linkage) {
    return linkage == LLVM.LLVMInternalLinkage || linkage == LLVM.LLVMPrivateLinkage;
  }

  /** The width of the narrowest two's complement immediate that holds the number. */
  static int signedBits(long number) {
    return Long.SIZE + 1 - Long.numberOfLeadingZeros(number < 0 ? ~number : number);
  }

  static String name(LLVMValueRef global) {
    BytePointer name = LLVM.LLVMGetValueName(global);
    return name == null ? "" : new String(name.getStringBytes(), UTF_8);
  }
}
