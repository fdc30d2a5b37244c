package dev.milestone.core.ir2vec;

import java.util.List;

/**
 * The words in which IR2Vec describes an instruction: opcodes, types and kinds of operand, under
 * their published names. An entity is its place in {@link #NAMES}, which stored weights rely on.
 */
public final class Entities {
  public static final List<String> NAMES =
      List.of(
          ("ret br switch indirectbr invoke callbr unreachable resume landingpad cleanupret"
                  + " catchret catchpad cleanuppad catchswitch add sub mul udiv sdiv urem srem shl"
                  + " lshr ashr and or xor fneg fadd fsub fmul fdiv frem alloca load store"
                  + " getelementptr fence cmpxchg atomicrmw trunc zext sext fptoui fptosi uitofp"
                  + " sitofp fptrunc fpext ptrtoint inttoptr bitcast addrspacecast icmp fcmp phi"
                  + " call select freeze va_arg extractelement insertelement shufflevector"
                  + " extractvalue insertvalue"
                  + " voidTy floatTy integerTy structTy arrayTy pointerTy vectorTy tokenTy unknownTy"
                  + " function pointer constant label variable")
              .split(" ", -1));

  public static final int COUNT = NAMES.size();
  public static final int FUNCTION = named("function");
  public static final int POINTER = named("pointer");
  public static final int CONSTANT = named("constant");
  public static final int LABEL = named("label");
  public static final int VARIABLE = named("variable");

  private Entities() {}

  public static int named(String name) {
    int entity = NAMES.indexOf(name);
    if (entity < 0) {
      throw new IllegalArgumentException("no entity is named " + name);
    }
    return entity;
  }
}
