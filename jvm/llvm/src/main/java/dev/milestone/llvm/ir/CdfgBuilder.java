package dev.milestone.llvm.ir;

import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.CdfgDraft;
import dev.milestone.core.graph.FunctionTrait;
import java.util.Locale;
import org.bytedeco.llvm.LLVM.LLVMUseRef;
import org.bytedeco.llvm.LLVM.LLVMValueRef;
import org.bytedeco.llvm.global.LLVM;

/**
 * The Graph Generator (GG). It takes linear time, never recurses, leaves the module unchanged, and
 * gives the same graph with and without debug information.
 *
 * <pre>{@code
 * try (IrModule module = IrModule.read(Path.of("a.ll"))) {
 *   Cdfg graph = CdfgBuilder.build(module);
 * }
 * }</pre>
 */
public final class CdfgBuilder {
  /** The traits that are LLVM attributes of the same name. */
  private static final FunctionTrait[] ATTRIBUTES = {
    FunctionTrait.NOINLINE, FunctionTrait.INLINEHINT, FunctionTrait.ALWAYSINLINE,
        FunctionTrait.OPTNONE,
    FunctionTrait.MINSIZE, FunctionTrait.NOUNWIND, FunctionTrait.NORETURN, FunctionTrait.COLD
  };

  private final int[] attributeKinds = new int[ATTRIBUTES.length];

  private CdfgBuilder() {
    for (int index = 0; index < ATTRIBUTES.length; index++) {
      String name = ATTRIBUTES[index].name().toLowerCase(Locale.ROOT);
      attributeKinds[index] = LLVM.LLVMGetEnumAttributeKindForName(name, name.length());
    }
  }

  public static Cdfg build(IrModule module) {
    ModuleValues values = new ModuleValues(module.ref());
    CdfgBuilder builder = new CdfgBuilder();
    CdfgDraft draft = new CdfgDraft();
    for (LLVMValueRef function : values.definitions()) {
      FunctionBody body = new FunctionBody(function, values, draft);
      new OperandWalk(body, values, draft).run();
      draft.endFunction(ModuleValues.name(function), builder.traits(function), body.arguments);
    }
    return draft.finish();
  }

  private int traits(LLVMValueRef function) {
    int traits = linkageTraits(LLVM.LLVMGetLinkage(function));
    if (isAddressTaken(function)) {
      traits |= FunctionTrait.ADDRESS_TAKEN.mask();
    }
    if (LLVM.LLVMGetUnnamedAddress(function) == LLVM.LLVMGlobalUnnamedAddr) {
      traits |= FunctionTrait.UNNAMED_ADDRESS.mask();
    }
    if (LLVM.LLVMIsFunctionVarArg(LLVM.LLVMGlobalGetValueType(function)) != 0) {
      traits |= FunctionTrait.VARIADIC.mask();
    }
    if (LLVM.LLVMHasPersonalityFn(function) != 0) {
      traits |= FunctionTrait.HAS_PERSONALITY.mask();
    }
    for (int index = 0; index < ATTRIBUTES.length; index++) {
      if (LLVM.LLVMGetEnumAttributeAtIndex(
              function, LLVM.LLVMAttributeFunctionIndex, attributeKinds[index])
          != null) {
        traits |= ATTRIBUTES[index].mask();
      }
    }
    return traits;
  }

  private static int linkageTraits(int linkage) {
    return switch (linkage) {
      case LLVM.LLVMLinkOnceAnyLinkage, LLVM.LLVMLinkOnceODRLinkage ->
          FunctionTrait.DISCARDABLE.mask();
      case LLVM.LLVMWeakAnyLinkage, LLVM.LLVMWeakODRLinkage -> FunctionTrait.WEAK.mask();
      case LLVM.LLVMAvailableExternallyLinkage -> FunctionTrait.AVAILABLE_EXTERNALLY.mask();
      default -> ModuleValues.isLocal(linkage) ? FunctionTrait.LOCAL.mask() : 0;
    };
  }

  private static boolean isAddressTaken(LLVMValueRef function) {
    for (LLVMUseRef use = LLVM.LLVMGetFirstUse(function);
        use != null;
        use = LLVM.LLVMGetNextUse(use)) {
      LLVMValueRef user = LLVM.LLVMGetUser(use);
      int opcode = LLVM.LLVMGetInstructionOpcode(user);
      // A call's last operand is its callee.
      if ((opcode != LLVM.LLVMCall && opcode != LLVM.LLVMInvoke)
          || LLVM.LLVMGetOperandUse(user, LLVM.LLVMGetNumOperands(user) - 1).address()
              != use.address()) {
        return true;
      }
    }
    return false;
  }
}
