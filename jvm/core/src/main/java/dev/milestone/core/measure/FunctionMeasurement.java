package dev.milestone.core.measure;

import dev.milestone.core.wire.WireReader;
import java.util.ArrayList;
import java.util.List;

/**
 * One function of a generated object.
 *
 * @param unwindBytes its unwind entry and exception table
 * @param tableBytes its lookup tables, jump tables and constants, estimated
 * @param frameBytes its stack frame, with the return address
 * @param imports the symbols that it uses and the module does not define
 */
public record FunctionMeasurement(
    String name,
    int flags,
    int codeBytes,
    int unwindBytes,
    int tableBytes,
    long frameBytes,
    int instructions,
    int blocks,
    List<Call> calls,
    List<String> imports) {
  /** Code outside the module, or an indirect call, can enter it. */
  public static final int ENTRY = 1;

  /** Other objects may hold a copy, as with a C++ inline function. */
  public static final int SHARED = 2;

  /** What dropping a shared function counts for, since the linker may keep another copy. */
  public static final double SHARED_WEIGHT = 0.5;

  public static final int DYNAMIC_FRAME = 4;
  public static final int INLINE_ASM = 8;

  /** The machine outliner made it, so its name means nothing in another object. */
  public static final int OUTLINED = 16;

  /** It is weak, so calls of it may reach quite another function. */
  public static final int REPLACEABLE = 32;

  /** It is in a section of the user's, such as RAM, or hardened. What it inlines is so too. */
  public static final int PLACED = 64;

  /**
   * All calls of one callee.
   *
   * @param callee empty for indirect calls
   * @param extraStack what the call pushes beyond the caller's frame
   */
  public record Call(String callee, int ordinary, int tail, int extraStack) {
    public int count() {
      return ordinary + tail;
    }
  }

  static FunctionMeasurement read(WireReader wire) {
    return new FunctionMeasurement(
        wire.text(),
        wire.count(),
        wire.count(),
        wire.count(),
        wire.count(),
        wire.number(),
        wire.count(),
        wire.count(),
        readCalls(wire),
        wire.texts());
  }

  private static List<Call> readCalls(WireReader wire) {
    List<Call> calls = new ArrayList<>();
    for (int left = wire.count(); left > 0; left--) {
      calls.add(new Call(wire.text(), wire.count(), wire.count(), wire.count()));
    }
    return calls;
  }

  public boolean has(int flag) {
    return (flags & flag) != 0;
  }

  public boolean calls(String callee) {
    for (Call call : calls) {
      if (call.callee().equals(callee)) {
        return true;
      }
    }
    return false;
  }

  /** It stands for several identical functions; native/MergeTwins.cpp gives the name. */
  boolean isMerged() {
    return name.contains(".merged.");
  }

  public int bytes() {
    return codeBytes + unwindBytes + tableBytes;
  }

  FunctionMeasurement withFrame(long bytes) {
    return new FunctionMeasurement(
        name,
        flags,
        codeBytes,
        unwindBytes,
        tableBytes,
        bytes,
        instructions,
        blocks,
        calls,
        imports);
  }

  /** The stack in use when a callee starts. A tail call has given the frame back. */
  long stackAt(Call call) {
    return call.ordinary() == 0 ? 0 : frameBytes + call.extraStack();
  }
}
