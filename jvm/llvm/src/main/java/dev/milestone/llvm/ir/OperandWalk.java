package dev.milestone.llvm.ir;

import dev.milestone.core.graph.CallKind;
import dev.milestone.core.graph.CdfgDraft;
import dev.milestone.core.graph.IntList;
import dev.milestone.core.graph.NodeField;
import dev.milestone.core.graph.NodeTrait;
import dev.milestone.core.graph.Opcode;
import dev.milestone.core.graph.TypeClass;
import dev.milestone.llvm.ir.ModuleValues.Constant;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.llvm.LLVM.LLVMValueRef;
import org.bytedeco.llvm.global.LLVM;

/** The second pass over a function: adds its data and call edges, and what operands reveal. */
final class OperandWalk {
  private final FunctionBody body;
  private final ModuleValues module;
  private final CdfgDraft draft;
  private final LiveRanges live;
  private final int[] uses;

  /** A hash of each instruction's opcode, type and operands. */
  private final long[] signatures;

  private final Constant[] callees;
  private final List<Constant> constants = new ArrayList<>();
  private final IntList constantUsers = new IntList();

  OperandWalk(FunctionBody body, ModuleValues module, CdfgDraft draft) {
    this.body = body;
    this.module = module;
    this.draft = draft;
    live = new LiveRanges(body.size(), body.arguments);
    uses = new int[body.size()];
    signatures = new long[body.size()];
    callees = new Constant[body.size()];
  }

  void run() {
    for (int position = 0; position < body.size(); position++) {
      visit(position);
    }
    live.writeTo(draft, body.firstNode);
    writeCounts();
    writeRepeats();
  }

  private void visit(int position) {
    LLVMValueRef instruction = body.instructions.get(position);
    Opcode opcode = body.opcodes.get(position);
    int node = body.firstNode + position;
    int operands = LLVM.LLVMGetNumOperands(instruction);
    sign(position, opcode.ordinal() << 8 | body.types.get(position).ordinal());
    if (opcode == Opcode.CALL || opcode == Opcode.INVOKE || opcode == Opcode.CALLBR) {
      visitCallee(position, LLVM.LLVMGetOperand(instruction, operands - 1));
      operands = LLVM.LLVMGetNumArgOperands(instruction);
      draft.set(node, NodeField.OPERANDS, operands);
    } else if (position != body.terminator(body.blockOf(position))) {
      draft.set(node, NodeField.OPERANDS, operands);
    }
    visitOperands(position, operands);

    if (opcode == Opcode.ICMP) {
      int predicate = LLVM.LLVMGetICmpPredicate(instruction);
      sign(position, predicate);
      draft.mark(node, GraphTerms.comparisonTraits(predicate));
    } else if (opcode == Opcode.ALLOCA) {
      long bytes = module.bytesOf(LLVM.LLVMGetAllocatedType(instruction));
      draft.set(node, NodeField.CONSTANT_BITS, ModuleValues.signedBits(bytes));
    } else if ((opcode == Opcode.LOAD || opcode == Opcode.STORE)
        && LLVM.LLVMGetVolatile(instruction) != 0) {
      draft.mark(node, NodeTrait.VOLATILE.mask());
    }
  }

  private void visitCallee(int position, LLVMValueRef target) {
    LLVMValueRef call = body.instructions.get(position);
    int node = body.firstNode + position;
    CallKind kind = CallKind.INDIRECT;
    int local = body.position(target);
    if (local != LongIntMap.ABSENT) {
      use(local, position, position);
    } else {
      Constant callee = module.constant(target);
      kind = callee.callKind;
      callee.calls++;
      callees[position] = callee;
      sign(position, ~callee.id);
      if (callee.function >= 0) {
        draft.addCall(node, callee.function);
      }
    }
    draft.set(node, NodeField.CALL_KIND, kind.ordinal());
    if (kind.clobbersRegisters()) {
      live.call(position);
    }
    if (body.opcodes.get(position) == Opcode.CALL && LLVM.LLVMIsTailCall(call) != 0) {
      draft.mark(node, NodeTrait.TAIL_CALL.mask());
    }
    if (LLVM.LLVMIsFunctionVarArg(LLVM.LLVMGetCalledFunctionType(call)) != 0) {
      draft.mark(node, NodeTrait.VARIADIC_CALL.mask());
    }
  }

  private void visitOperands(int position, int operands) {
    LLVMValueRef instruction = body.instructions.get(position);
    boolean phi = body.opcodes.get(position) == Opcode.PHI;
    int node = body.firstNode + position;
    int variables = 0;
    int bits = 0;
    for (int index = 0; index < operands; index++) {
      LLVMValueRef operand = LLVM.LLVMGetOperand(instruction, index);
      int local = body.position(operand);
      TypeClass type = TypeClass.VOID;
      if (local != LongIntMap.ABSENT) {
        // A phi reads its operand at the end of the block that it comes from.
        int readAt =
            phi
                ? body.terminator(
                    body.block(LLVM.LLVMGetIncomingBlock(instruction, index).address()))
                : position;
        use(local, position, readAt);
        type = body.types.get(local);
        variables++;
      } else if (body.block(operand.address()) != LongIntMap.ABSENT) {
        sign(position, body.block(operand.address()));
      } else {
        Constant constant = module.constant(operand);
        constant.uses++;
        constants.add(constant);
        constantUsers.add(position);
        draft.mark(node, constant.traits);
        sign(position, ~constant.id);
        bits = Math.max(bits, constant.bits);
        type = constant.type;
      }
      if (index == 0) {
        draft.set(node, NodeField.OPERAND_TYPE, type.ordinal());
      }
    }
    draft.set(node, NodeField.CONSTANT_BITS, bits);
    if (variables <= 1) {
      draft.mark(node, NodeTrait.ONE_VARIABLE_OPERAND.mask());
    }
  }

  /** Records that the instruction at user has an instruction or an argument as an operand. */
  private void use(int value, int user, int readAt) {
    sign(user, value);
    boolean argument = value >= body.size();
    int home = argument ? 0 : body.blockOf(value);
    int block = body.blockOf(readAt);
    boolean deeper = body.loops.depth(block) > body.loops.depth(home);
    // A value from outside a loop must last through all of it.
    int end = deeper ? body.terminator(body.loops.lastBlockOfLoop(block)) : readAt;
    if (argument) {
      live.useArgument(value - body.size(), end);
      draft.mark(body.firstNode + user, NodeTrait.ARGUMENT_OPERAND.mask());
      return;
    }
    if (body.opcodes.get(value) == Opcode.ALLOCA) {
      draft.mark(body.firstNode + user, NodeTrait.STACK_OPERAND.mask());
    } else {
      live.useInstruction(value, end);
    }
    uses[value]++;
    draft.addData(body.firstNode + value, body.firstNode + user);
    draft.mark(
        body.firstNode + value,
        (home != block ? NodeTrait.USED_IN_OTHER_BLOCK.mask() : 0)
            | (deeper ? NodeTrait.USED_IN_DEEPER_LOOP.mask() : 0)
            | (body.opcodes.get(user) == Opcode.PHI ? NodeTrait.USED_BY_PHI.mask() : 0));
  }

  private void sign(int position, int part) {
    signatures[position] =
        Long.rotateLeft(signatures[position] + part + 1, 23) * 0x9e3779b97f4a7c15L;
  }

  private void writeCounts() {
    LongIntMap alike = new LongIntMap();
    for (long signature : signatures) {
      alike.count(signature);
    }
    for (int position = 0; position < body.size(); position++) {
      draft.set(body.firstNode + position, NodeField.USES, uses[position]);
      draft.set(body.firstNode + position, NodeField.TWINS, alike.get(signatures[position]) - 1);
    }
  }

  private void writeRepeats() {
    int[] repeats = new int[body.size()];
    for (int index = 0; index < constants.size(); index++) {
      int user = constantUsers.get(index);
      repeats[user] = Math.max(repeats[user], constants.get(index).uses);
    }
    for (int position = 0; position < body.size(); position++) {
      draft.set(body.firstNode + position, NodeField.CONSTANT_REPEATS, repeats[position]);
      if (callees[position] != null) {
        draft.set(body.firstNode + position, NodeField.CALLEE_REPEATS, callees[position].calls);
      }
    }
    for (Constant constant : constants) {
      constant.uses = 0;
    }
    for (Constant callee : callees) {
      if (callee != null) {
        callee.calls = 0;
      }
    }
  }
}
