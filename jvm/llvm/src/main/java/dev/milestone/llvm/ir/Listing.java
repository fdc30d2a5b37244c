package dev.milestone.llvm.ir;

import java.util.List;

/**
 * One function as IR2Vec reads it: the instructions that can be reached, in order.
 *
 * @param predecessors for each of the function's blocks, those that can be reached and lead to it
 */
@SuppressWarnings("ArrayRecordComponent") // Listings are never compared.
public record Listing(List<Instruction> instructions, int[][] predecessors) {
  public static final int NONE = -1;

  /**
   * An instruction, whose opcode, type and operands are entities.
   *
   * @param sources for each operand, the place of the instruction that it is, or {@link #NONE}
   * @param callee the index among the module's definitions of its last operand, if it is a call of
   *     one; else {@link #NONE}
   */
  public record Instruction(
      int block, int opcode, int type, int[] operands, int[] sources, int callee) {}
}
