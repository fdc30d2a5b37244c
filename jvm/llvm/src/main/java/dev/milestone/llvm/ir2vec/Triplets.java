package dev.milestone.llvm.ir2vec;

import dev.milestone.core.ir2vec.Entities;
import dev.milestone.llvm.ir.IrModule;
import dev.milestone.llvm.ir.Listing.Instruction;
import dev.milestone.llvm.ir.ListingBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Counts the facts that a vocabulary is trained on: an opcode, a relation, and another entity. */
public final class Triplets {
  public static final int TYPE_OF = 0;
  public static final int NEXT_INSTRUCTION = 1;

  /** Each of an instruction's first ten operands has a relation, from this one on. */
  public static final int FIRST_ARGUMENT = 2;

  public static final int RELATIONS = FIRST_ARGUMENT + 10;

  /** A fact, and how often it holds. */
  public record Triplet(int head, int relation, int tail, long count) {}

  private final long[][][] counts = new long[Entities.COUNT][RELATIONS][Entities.COUNT];

  /** Adds those of a file of IR. */
  public void add(Path file) {
    try (IrModule module = IrModule.read(file)) {
      ListingBuilder listings = new ListingBuilder(module);
      for (int function = 0; function < listings.definitions(); function++) {
        add(listings.listing(function).instructions());
      }
    }
  }

  private void add(List<Instruction> instructions) {
    for (int place = 0; place < instructions.size(); place++) {
      Instruction instruction = instructions.get(place);
      long[][] own = counts[instruction.opcode()];
      own[TYPE_OF][instruction.type()]++;
      if (place + 1 < instructions.size()) {
        own[NEXT_INSTRUCTION][instructions.get(place + 1).opcode()]++;
      }
      int[] operands = instruction.operands();
      for (int index = 0; index < Math.min(operands.length, RELATIONS - FIRST_ARGUMENT); index++) {
        own[FIRST_ARGUMENT + index][operands[index]]++;
      }
    }
  }

  /** Those that hold at all, in a fixed order. */
  public List<Triplet> distinct() {
    List<Triplet> triplets = new ArrayList<>();
    for (int head = 0; head < Entities.COUNT; head++) {
      for (int relation = 0; relation < RELATIONS; relation++) {
        for (int tail = 0; tail < Entities.COUNT; tail++) {
          if (counts[head][relation][tail] > 0) {
            triplets.add(new Triplet(head, relation, tail, counts[head][relation][tail]));
          }
        }
      }
    }
    return triplets;
  }
}
