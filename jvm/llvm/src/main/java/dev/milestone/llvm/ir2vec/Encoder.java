package dev.milestone.llvm.ir2vec;

import dev.milestone.core.ir2vec.Entities;
import dev.milestone.core.ir2vec.EntityWeights;
import dev.milestone.llvm.ir.Listing;
import dev.milestone.llvm.ir.Listing.Instruction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** IR2Vec's encoding of one module's functions, as the weights of the entities. */
public final class Encoder {
  /** What stands for an operand. */
  public enum Encoding {
    /** Its kind. */
    SYMBOLIC,
    /** The definitions that reach it, or the function that is called, or else its kind. */
    FLOW
  }

  private static final double OPCODE = 1;
  private static final double TYPE = 0.5;
  static final double OPERAND = 0.2;

  /** Calls multiply a weight at every level, and it must stay a finite float. */
  private static final double LARGEST_WEIGHT = 1e18;

  private final Encoding encoding;
  private final Map<Integer, float[]> encoded = new HashMap<>();

  public Encoder(Encoding encoding) {
    this.encoding = encoding;
  }

  /**
   * Give callees first: one that is not yet encoded, as in a recursion, counts as its kind.
   *
   * @param function its index among the module's definitions
   * @param loops the blocks of each loop that is to have weights of its own
   */
  public EntityWeights encode(int function, Listing listing, List<int[]> loops) {
    FlowSystem flow = encoding == Encoding.FLOW ? new FlowSystem(listing) : null;
    BitSet blocks = new BitSet();
    blocks.set(0, listing.predecessors().length);
    float[] whole = sum(listing.instructions(), blocks, flow);
    List<float[]> parts = new ArrayList<>();
    for (int[] loop : loops) {
      blocks.clear();
      for (int block : loop) {
        blocks.set(block);
      }
      parts.add(sum(listing.instructions(), blocks, flow));
    }
    encoded.put(function, whole);
    return new EntityWeights(whole, parts);
  }

  private float[] sum(List<Instruction> instructions, BitSet blocks, @Nullable FlowSystem flow) {
    boolean[] chosen = new boolean[instructions.size()];
    double[] counts = new double[chosen.length];
    for (int place = 0; place < chosen.length; place++) {
      chosen[place] = blocks.get(instructions.get(place).block());
      counts[place] = chosen[place] ? 1 : 0;
    }
    counts = flow == null ? counts : flow.counts(chosen);
    double[] sum = new double[Entities.COUNT];
    for (int place = 0; place < counts.length; place++) {
      Instruction instruction = instructions.get(place);
      sum[instruction.opcode()] += OPCODE * counts[place];
      sum[instruction.type()] += TYPE * counts[place];
      for (int operand = 0; operand < instruction.operands().length; operand++) {
        addOperand(instruction, operand, OPERAND * counts[place], sum);
      }
    }
    float[] weights = new float[sum.length];
    for (int entity = 0; entity < sum.length; entity++) {
      weights[entity] = (float) Math.min(sum[entity], LARGEST_WEIGHT);
    }
    return weights;
  }

  private void addOperand(Instruction instruction, int operand, double weight, double[] sum) {
    int kind = instruction.operands()[operand];
    if (encoding == Encoding.SYMBOLIC) {
      // As published, only the flow-aware encoding tells a block from a variable.
      sum[kind == Entities.LABEL ? Entities.VARIABLE : kind] += weight;
      return;
    }
    float[] callee =
        operand == instruction.operands().length - 1 ? encoded.get(instruction.callee()) : null;
    if (callee != null) {
      for (int entity = 0; entity < sum.length; entity++) {
        sum[entity] += weight * callee[entity];
      }
    } else if (instruction.sources()[operand] == Listing.NONE) {
      sum[kind] += weight;
    }
  }
}
