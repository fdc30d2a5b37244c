package dev.milestone.core.host;

import dev.milestone.core.wire.WireReader;
import dev.milestone.core.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;

/** The functions that the module defines before any optimisation, and which refers to which. */
public record Outline(List<Function> functions) {
  public static final int OPTNONE = 1;
  public static final int OPTSIZE = 2;
  public static final int MINSIZE = 4;

  /** It can tell how it was optimised, as with __builtin_constant_p or __builtin_object_size. */
  public static final int INTROSPECTS = 8;

  /**
   * It counts on more than IR states: it is naked, calls setjmp, or is a coroutine not yet split.
   */
  public static final int FRAGILE = 16;

  /** A sanitizer checks it, or is to. */
  public static final int SANITIZED = 32;

  /** Its module already carries a profile's counts, as under -fprofile-instr-use or in a link. */
  public static final int COUNTED = 64;

  /** A function, with the indices of the functions whose instructions name it. */
  public record Function(String name, int flags, List<Integer> referrers) {
    public boolean has(int flag) {
      return (flags & flag) != 0;
    }
  }

  public static Outline read(WireReader wire) {
    List<Function> functions = new ArrayList<>();
    for (int left = wire.count(); left > 0; left--) {
      Function function = new Function(wire.text(), wire.count(), new ArrayList<>());
      for (int referrers = wire.count(); referrers > 0; referrers--) {
        function.referrers().add(wire.count());
      }
      functions.add(function);
    }
    return new Outline(functions);
  }

  public void write(WireWriter wire) {
    wire.number(functions.size());
    for (Function function : functions) {
      wire.text(function.name()).number(function.flags()).number(function.referrers().size());
      for (int referrer : function.referrers()) {
        wire.number(referrer);
      }
    }
  }

  /** How many functions have any of the flags. */
  public int count(int flags) {
    int count = 0;
    for (Function function : functions) {
      count += function.has(flags) ? 1 : 0;
    }
    return count;
  }

  /** The level that the attributes show: 2 for -Oz, 1 for -Os, else 0. Most functions decide. */
  public int sizeLevel() {
    int optimised = functions.size() - count(OPTNONE);
    if (2 * count(MINSIZE) > optimised) {
      return 2;
    }
    return 2 * count(OPTSIZE | MINSIZE) > optimised ? 1 : 0;
  }
}
