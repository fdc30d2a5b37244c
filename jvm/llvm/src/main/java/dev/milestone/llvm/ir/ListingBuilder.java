package dev.milestone.llvm.ir;

import dev.milestone.core.graph.CdfgDraft;
import dev.milestone.core.graph.Opcode;
import dev.milestone.core.ir2vec.Entities;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.bytedeco.llvm.LLVM.LLVMValueRef;
import org.bytedeco.llvm.global.LLVM;

/** Translates a module's definitions into IR2Vec's entities. Debug information is left out. */
public final class ListingBuilder {
  private final ModuleValues values;
  private final Map<Opcode, Integer> opcodes = new EnumMap<>(Opcode.class);

  /** The module must stay open while this is used. */
  public ListingBuilder(IrModule module) {
    values = new ModuleValues(module.ref());
    for (Opcode opcode : Opcode.values()) {
      if (opcode != Opcode.FUNCLET && opcode != Opcode.OTHER) {
        opcodes.put(opcode, Entities.named(opcode.name().toLowerCase(Locale.ROOT)));
      }
    }
  }

  public int definitions() {
    return values.definitions().size();
  }

  /** The definition at this place in the module. */
  public Listing listing(int function) {
    FunctionBody body =
        new FunctionBody(values.definitions().get(function), values, new CdfgDraft());
    int[] places = new int[body.size()];
    int kept = 0;
    for (int position = 0; position < places.length; position++) {
      places[position] = body.loops.isReached(body.blockOf(position)) ? kept++ : Listing.NONE;
    }
    List<Listing.Instruction> instructions = new ArrayList<>();
    for (int position = 0; position < places.length; position++) {
      if (places[position] != Listing.NONE) {
        instructions.add(instruction(body, position, places));
      }
    }
    int[][] predecessors = new int[body.blockOf(body.size() - 1) + 1][];
    for (int block = 0; block < predecessors.length; block++) {
      predecessors[block] = body.loops.reachedPredecessors(block);
    }
    return new Listing(instructions, predecessors);
  }

  private Listing.Instruction instruction(FunctionBody body, int position, int[] places) {
    LLVMValueRef instruction = body.instructions.get(position);
    Opcode opcode = body.opcodes.get(position);
    int[] operands = new int[LLVM.LLVMGetNumOperands(instruction)];
    int[] sources = new int[operands.length];
    int callee = Listing.NONE;
    for (int index = 0; index < operands.length; index++) {
      LLVMValueRef operand = LLVM.LLVMGetOperand(instruction, index);
      int source = body.position(operand);
      sources[index] = source >= 0 && source < places.length ? places[source] : Listing.NONE;
      operands[index] = kind(operand);
      if (index == operands.length - 1
          && operands[index] == Entities.FUNCTION
          && (opcode == Opcode.CALL || opcode == Opcode.INVOKE)) {
        callee = values.constant(operand).function;
      }
    }
    Integer entity = opcodes.get(opcode);
    return new Listing.Instruction(
        body.blockOf(position),
        entity != null ? entity : Entities.named(funclet(instruction)),
        Entities.named(type(instruction)),
        operands,
        sources,
        callee);
  }

  /** The graph has one opcode for these five. */
  private static String funclet(LLVMValueRef instruction) {
    return switch (LLVM.LLVMGetInstructionOpcode(instruction)) {
      case LLVM.LLVMCleanupRet -> "cleanupret";
      case LLVM.LLVMCatchRet -> "catchret";
      case LLVM.LLVMCatchPad -> "catchpad";
      case LLVM.LLVMCleanupPad -> "cleanuppad";
      default -> "catchswitch";
    };
  }

  private static String type(LLVMValueRef value) {
    return switch (GraphTerms.typeClass(LLVM.LLVMTypeOf(value))) {
      case VOID -> "voidTy";
      case I1, I8, I16, I32, I64, WIDE_INTEGER -> "integerTy";
      case FLOAT, DOUBLE, OTHER_FLOAT -> "floatTy";
      case POINTER -> "pointerTy";
      case VECTOR -> "vectorTy";
      case AGGREGATE -> typeKind(value) == LLVM.LLVMArrayTypeKind ? "arrayTy" : "structTy";
      case OTHER -> typeKind(value) == LLVM.LLVMTokenTypeKind ? "tokenTy" : "unknownTy";
    };
  }

  private static int kind(LLVMValueRef operand) {
    int kind = LLVM.LLVMGetValueKind(operand);
    if (kind == LLVM.LLVMFunctionValueKind) {
      return Entities.FUNCTION;
    }
    if (kind == LLVM.LLVMBasicBlockValueKind) {
      return Entities.LABEL;
    }
    if (typeKind(operand) == LLVM.LLVMPointerTypeKind) {
      return Entities.POINTER;
    }
    return LLVM.LLVMIsConstant(operand) != 0 ? Entities.CONSTANT : Entities.VARIABLE;
  }

  private static int typeKind(LLVMValueRef value) {
    return LLVM.LLVMGetTypeKind(LLVM.LLVMTypeOf(value));
  }
}
