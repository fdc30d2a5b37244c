package dev.milestone.llvm.features;

import dev.milestone.core.graph.CallKind;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.FunctionTrait;
import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.graph.NodeField;
import dev.milestone.core.graph.NodeTrait;
import dev.milestone.core.graph.Opcode;
import dev.milestone.core.graph.TypeClass;

/** A function's instructions, counted as they are written: its body and its call sites. */
final class Census {
  private static final int OPCODES = Opcode.values().length;
  private static final int CALL_KINDS = CallKind.values().length;

  private final GraphFunction function;
  private final int[] opcodes = new int[OPCODES];
  private final int[] callKinds = new int[CALL_KINDS];
  private int blocks;
  private int loops;
  private int inLoops;
  private int deepest;
  private int longestBlock;
  private int mostLive;
  private int acrossCalls;
  private int vectors;
  private int branches;
  private int onGlobals;
  private int onStack;
  private int calls;
  private int callsInLoops;
  private int callArguments;
  private int constantCalls;
  private int tailCalls;
  private int mostRepeats;

  Census(Cdfg graph, GraphFunction function) {
    this.function = function;
    for (int node = function.firstNode(); node < function.endNode(); node++) {
      Opcode opcode = graph.opcode(node);
      int depth = graph.field(node, NodeField.LOOP_DEPTH);
      opcodes[opcode.ordinal()]++;
      if (graph.has(node, NodeTrait.BLOCK_ENTRY)) {
        blocks++;
        loops += graph.has(node, NodeTrait.IN_LOOP_HEADER) ? 1 : 0;
        longestBlock = Math.max(longestBlock, graph.field(node, NodeField.BLOCK_LENGTH));
      }
      inLoops += depth > 0 ? 1 : 0;
      deepest = Math.max(deepest, depth);
      mostLive = Math.max(mostLive, graph.field(node, NodeField.LIVE_VALUES));
      acrossCalls += graph.has(node, NodeTrait.LIVE_ACROSS_CALL) ? 1 : 0;
      vectors += graph.type(node) == TypeClass.VECTOR ? 1 : 0;
      branches += opcode == Opcode.BR && graph.field(node, NodeField.OPERANDS) > 1 ? 1 : 0;
      onGlobals += graph.has(node, NodeTrait.GLOBAL_OPERAND) ? 1 : 0;
      onStack += graph.has(node, NodeTrait.STACK_OPERAND) ? 1 : 0;
      countCall(graph, node, depth);
    }
  }

  private void countCall(Cdfg graph, int node, int depth) {
    CallKind kind = graph.callKind(node);
    callKinds[kind.ordinal()]++;
    if (kind == CallKind.NONE || kind == CallKind.MARKER || kind == CallKind.OTHER_INTRINSIC) {
      return;
    }
    calls++;
    callsInLoops += depth > 0 ? 1 : 0;
    callArguments += graph.field(node, NodeField.OPERANDS);
    constantCalls += graph.has(node, NodeTrait.INTEGER_OPERAND) ? 1 : 0;
    tailCalls += graph.has(node, NodeTrait.TAIL_CALL) ? 1 : 0;
    mostRepeats = Math.max(mostRepeats, graph.field(node, NodeField.CALLEE_REPEATS));
  }

  int blocks() {
    return blocks;
  }

  int loops() {
    return loops;
  }

  int calls() {
    return calls;
  }

  int vectors() {
    return vectors;
  }

  int count(CallKind kind) {
    return callKinds[kind.ordinal()];
  }

  /** From the first to the last in the order of {@link Opcode}. */
  int count(Opcode first, Opcode last) {
    int sum = 0;
    for (int opcode = first.ordinal(); opcode <= last.ordinal(); opcode++) {
      sum += opcodes[opcode];
    }
    return sum;
  }

  private int count(Opcode opcode) {
    return opcodes[opcode.ordinal()];
  }

  void addBody(Row row) {
    int all = function.nodes();
    row.add("instructions", all);
    row.add("blocks", blocks);
    row.add("arguments", function.arguments());
    row.add("loops", loops);
    row.add("deepest_loop", deepest);
    row.add("longest_block", longestBlock);
    row.add("most_live", mostLive);
    row.add("returns", count(Opcode.RET));
    row.add("switches", count(Opcode.SWITCH));
    row.add("dead_ends", count(Opcode.UNREACHABLE));
    row.add("allocas", count(Opcode.ALLOCA));
    row.addPercent("code_in_loops", inLoops, all);
    row.addPercent("code_branches", branches, all);
    row.addPercent("code_phis", count(Opcode.PHI), all);
    row.addPercent("code_loads", count(Opcode.LOAD), all);
    row.addPercent("code_stores", count(Opcode.STORE), all);
    row.addPercent("code_addresses", count(Opcode.GETELEMENTPTR), all);
    row.addPercent("code_integer", count(Opcode.ADD, Opcode.SREM), all);
    row.addPercent("code_bitwise", count(Opcode.SHL, Opcode.XOR), all);
    row.addPercent("code_float", count(Opcode.FNEG, Opcode.FREM), all);
    row.addPercent("code_casts", count(Opcode.TRUNC, Opcode.ADDRSPACECAST), all);
    row.addPercent("code_comparisons", count(Opcode.ICMP, Opcode.FCMP), all);
    row.addPercent("code_selects", count(Opcode.SELECT), all);
    row.addPercent("code_vectors", vectors, all);
    row.addPercent("code_on_globals", onGlobals, all);
    row.addPercent("code_on_stack", onStack, all);
    row.addPercent("code_across_calls", acrossCalls, all);
  }

  void addCallSites(Row row) {
    row.add("call_sites", calls);
    row.add("local_calls", count(CallKind.LOCAL));
    row.add("exported_calls", count(CallKind.EXPORTED));
    row.add("external_calls", count(CallKind.EXTERNAL));
    row.add("indirect_calls", count(CallKind.INDIRECT));
    row.add("memory_calls", count(CallKind.MEMORY_INTRINSIC));
    row.add("intrinsic_calls", count(CallKind.OTHER_INTRINSIC));
    row.add("invokes", count(Opcode.INVOKE));
    row.add("calls_in_loops", callsInLoops);
    row.add("constant_calls", constantCalls);
    row.add("tail_calls", tailCalls);
    row.add("call_arguments", Row.ratio(callArguments, calls));
    row.add("most_repeated_call", mostRepeats);
  }

  void addLinkage(Row row) {
    row.addFlag("is_local", function.has(FunctionTrait.LOCAL));
    row.addFlag("is_discardable", function.has(FunctionTrait.DISCARDABLE));
    row.addFlag("is_address_taken", function.has(FunctionTrait.ADDRESS_TAKEN));
    row.addFlag("is_noinline", function.has(FunctionTrait.NOINLINE));
  }
}
