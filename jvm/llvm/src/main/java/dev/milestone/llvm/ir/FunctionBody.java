package dev.milestone.llvm.ir;

import dev.milestone.core.graph.CdfgDraft;
import dev.milestone.core.graph.IntList;
import dev.milestone.core.graph.NodeField;
import dev.milestone.core.graph.NodeTrait;
import dev.milestone.core.graph.Opcode;
import dev.milestone.core.graph.TypeClass;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.llvm.LLVM.LLVMBasicBlockRef;
import org.bytedeco.llvm.LLVM.LLVMValueRef;
import org.bytedeco.llvm.global.LLVM;

/**
 * The first pass over a function: numbers its instructions, blocks and arguments from zero, and
 * adds its nodes, its control edges and what follows from its loops to the draft.
 */
final class FunctionBody {
  final int firstNode;
  final int arguments;
  final List<LLVMValueRef> instructions = new ArrayList<>();
  final List<Opcode> opcodes = new ArrayList<>();
  final List<TypeClass> types = new ArrayList<>();
  final LoopNest loops;

  /** An instruction's position by address; the arguments follow the last instruction. */
  private final LongIntMap positions = new LongIntMap();

  private final LongIntMap blocks = new LongIntMap();
  private final IntList blockOf = new IntList();

  /** Each block's first position, and then the number of instructions. */
  private final IntList blockStarts = new IntList();

  FunctionBody(LLVMValueRef function, ModuleValues module, CdfgDraft draft) {
    firstNode = draft.nodes();
    for (LLVMBasicBlockRef block = LLVM.LLVMGetFirstBasicBlock(function);
        block != null;
        block = LLVM.LLVMGetNextBasicBlock(block)) {
      addBlock(block, module, draft);
    }
    blockStarts.add(size());
    arguments = LLVM.LLVMCountParams(function);
    for (int index = 0; index < arguments; index++) {
      LLVMValueRef argument = LLVM.LLVMGetParam(function, index);
      positions.put(argument.address(), size() + index);
      types.add(GraphTerms.typeClass(LLVM.LLVMTypeOf(argument)));
    }
    loops = connectBlocks(draft);
    describeBlocks(draft);
  }

  int size() {
    return instructions.size();
  }

  /** The position of an instruction or argument of this function; else LongIntMap.ABSENT. */
  int position(LLVMValueRef value) {
    return positions.get(value.address());
  }

  /** The index of the block at this address; else LongIntMap.ABSENT. */
  int block(long address) {
    return blocks.get(address);
  }

  int blockOf(int position) {
    return blockOf.get(position);
  }

  int terminator(int block) {
    return blockStarts.get(block + 1) - 1;
  }

  private void addBlock(LLVMBasicBlockRef block, ModuleValues module, CdfgDraft draft) {
    int index = blockStarts.size();
    blocks.put(block.address(), index);
    blockStarts.add(size());
    for (LLVMValueRef instruction = LLVM.LLVMGetFirstInstruction(block);
        instruction != null;
        instruction = LLVM.LLVMGetNextInstruction(instruction)) {
      Opcode opcode = GraphTerms.opcode(LLVM.LLVMGetInstructionOpcode(instruction));
      if (opcode == Opcode.CALL && module.isDebugIntrinsic(instruction)) {
        continue;
      }
      TypeClass type = GraphTerms.typeClass(LLVM.LLVMTypeOf(instruction));
      int node = draft.addNode(opcode, type);
      if (size() > blockStarts.get(index)) {
        draft.addControl(node - 1, node);
      }
      positions.put(instruction.address(), size());
      instructions.add(instruction);
      opcodes.add(opcode);
      types.add(type);
      blockOf.add(index);
    }
  }

  private LoopNest connectBlocks(CdfgDraft draft) {
    int count = blockStarts.size() - 1;
    IntList from = new IntList();
    IntList to = new IntList();
    // Many cases of a switch share a target, and get one edge between them.
    int[] lastSource = new int[count];
    for (int block = 0; block < count; block++) {
      LLVMValueRef terminator = instructions.get(terminator(block));
      int before = from.size();
      for (int index = 0, end = LLVM.LLVMGetNumSuccessors(terminator); index < end; index++) {
        int target = block(LLVM.LLVMGetSuccessor(terminator, index).address());
        if (lastSource[target] != block + 1) {
          lastSource[target] = block + 1;
          from.add(block);
          to.add(target);
          draft.addControl(firstNode + terminator(block), firstNode + blockStarts.get(target));
        }
      }
      draft.set(firstNode + terminator(block), NodeField.OPERANDS, from.size() - before);
    }
    return new LoopNest(count, from, to);
  }

  private void describeBlocks(CdfgDraft draft) {
    for (int position = 0; position < size(); position++) {
      int node = firstNode + position;
      int block = blockOf(position);
      int start = blockStarts.get(block);
      draft.set(node, NodeField.LOOP_DEPTH, loops.depth(block));
      draft.set(node, NodeField.BLOCK_PREDECESSORS, loops.predecessors(block));
      draft.set(node, NodeField.BLOCK_LENGTH, terminator(block) + 1 - start);
      draft.mark(
          node,
          (position == start ? NodeTrait.BLOCK_ENTRY.mask() : 0)
              | (loops.isHeader(block) ? NodeTrait.IN_LOOP_HEADER.mask() : 0));
    }
  }
}
