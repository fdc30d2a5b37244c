package dev.milestone.llvm.ir;

import static dev.milestone.llvm.ir.ModuleValues.name;
import static org.bytedeco.llvm.global.LLVM.LLVMAttributeFunctionIndex;
import static org.bytedeco.llvm.global.LLVM.LLVMGetBasicBlockParent;
import static org.bytedeco.llvm.global.LLVM.LLVMGetEnumAttributeAtIndex;
import static org.bytedeco.llvm.global.LLVM.LLVMGetEnumAttributeKindForName;
import static org.bytedeco.llvm.global.LLVM.LLVMGetFirstFunction;
import static org.bytedeco.llvm.global.LLVM.LLVMGetFirstUse;
import static org.bytedeco.llvm.global.LLVM.LLVMGetInstructionParent;
import static org.bytedeco.llvm.global.LLVM.LLVMGetModuleFlag;
import static org.bytedeco.llvm.global.LLVM.LLVMGetNextFunction;
import static org.bytedeco.llvm.global.LLVM.LLVMGetNextUse;
import static org.bytedeco.llvm.global.LLVM.LLVMGetUser;
import static org.bytedeco.llvm.global.LLVM.LLVMIsAInstruction;
import static org.bytedeco.llvm.global.LLVM.LLVMIsDeclaration;

import dev.milestone.core.host.Outline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.llvm.LLVM.LLVMUseRef;
import org.bytedeco.llvm.LLVM.LLVMValueRef;

/** Builds an {@link Outline} from use lists, without a walk over the instructions. */
public final class OutlineBuilder {
  private static final String PROFILE = "ProfileSummary";

  private final int[][] flagOfAttribute = {
    {kind("optnone"), Outline.OPTNONE},
    {kind("optsize"), Outline.OPTSIZE},
    {kind("minsize"), Outline.MINSIZE},
    {kind("naked"), Outline.FRAGILE},
    {kind("presplitcoroutine"), Outline.FRAGILE},
    {kind("sanitize_address"), Outline.SANITIZED},
    {kind("sanitize_hwaddress"), Outline.SANITIZED},
    {kind("sanitize_memory"), Outline.SANITIZED},
    {kind("sanitize_thread"), Outline.SANITIZED}
  };
  private final int returnsTwice = kind("returns_twice");
  private final List<LLVMValueRef> definitions = new ArrayList<>();
  private final List<LLVMValueRef> declarations = new ArrayList<>();
  private final Map<Long, Integer> indexAt = new HashMap<>();
  private final int common;

  private OutlineBuilder(IrModule module) {
    common =
        LLVMGetModuleFlag(module.ref(), PROFILE, PROFILE.length()) == null ? 0 : Outline.COUNTED;
    for (LLVMValueRef function = LLVMGetFirstFunction(module.ref());
        function != null;
        function = LLVMGetNextFunction(function)) {
      if (LLVMIsDeclaration(function) != 0) {
        declarations.add(function);
      } else {
        indexAt.put(function.address(), definitions.size());
        definitions.add(function);
      }
    }
  }

  public static Outline build(IrModule module) {
    return new OutlineBuilder(module).outline();
  }

  private Outline outline() {
    int[] flags = new int[definitions.size()];
    for (LLVMValueRef declaration : declarations) {
      int flag = flagOfCallers(declaration);
      for (int caller : flag == 0 ? List.<Integer>of() : referrers(declaration)) {
        flags[caller] |= flag;
      }
    }
    List<Outline.Function> functions = new ArrayList<>();
    for (LLVMValueRef function : definitions) {
      int own = flags[functions.size()] | common;
      for (int[] pair : flagOfAttribute) {
        own |= has(function, pair[0]) ? pair[1] : 0;
      }
      functions.add(new Outline.Function(name(function), own, referrers(function)));
    }
    return new Outline(functions);
  }

  private int flagOfCallers(LLVMValueRef declaration) {
    String name = name(declaration);
    if (name.startsWith("llvm.is.constant.") || name.startsWith("llvm.objectsize.")) {
      return Outline.INTROSPECTS;
    }
    if (name.startsWith("__ubsan_") || name.startsWith("llvm.instrprof.")) {
      return Outline.SANITIZED;
    }
    return has(declaration, returnsTwice) || name.equals("llvm.eh.sjlj.setjmp")
        ? Outline.FRAGILE
        : 0;
  }

  private List<Integer> referrers(LLVMValueRef function) {
    List<Integer> referrers = new ArrayList<>();
    for (LLVMUseRef use = LLVMGetFirstUse(function); use != null; use = LLVMGetNextUse(use)) {
      LLVMValueRef user = LLVMIsAInstruction(LLVMGetUser(use));
      if (user != null) {
        referrers.add(
            indexAt.get(LLVMGetBasicBlockParent(LLVMGetInstructionParent(user)).address()));
      }
    }
    return referrers;
  }

  private static boolean has(LLVMValueRef function, int attribute) {
    return LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute) != null;
  }

  private static int kind(String attribute) {
    return LLVMGetEnumAttributeKindForName(attribute, attribute.length());
  }
}
