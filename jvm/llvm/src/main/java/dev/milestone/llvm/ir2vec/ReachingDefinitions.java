package dev.milestone.llvm.ir2vec;

import dev.milestone.core.graph.IntList;
import dev.milestone.core.ir2vec.Entities;
import dev.milestone.llvm.ir.Listing;
import dev.milestone.llvm.ir.Listing.Instruction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Which definitions of a value reach a use. A value is defined by its instruction, and again by
 * each write through it: to it, or to an address that loads and getelementptrs derive from it.
 */
final class ReachingDefinitions {
  /** These two bounds keep the time linear in the size of the function. */
  private static final int LONGEST_DERIVATION = 32;

  private static final int MOST_EDGES = 512;

  private static final int STORE = Entities.named("store");
  private static final int CMPXCHG = Entities.named("cmpxchg");
  private static final int ATOMICRMW = Entities.named("atomicrmw");
  private static final int LOAD = Entities.named("load");
  private static final int GETELEMENTPTR = Entities.named("getelementptr");

  private final List<Instruction> instructions;
  private final int[][] predecessors;

  /** For each value that is written through, the places of all its definitions. */
  private final Map<Integer, NavigableSet<Integer>> definitions = new HashMap<>();

  private final int[] lastOfBlock;
  private final int[] visits;
  private int searches;

  ReachingDefinitions(Listing listing) {
    instructions = listing.instructions();
    predecessors = listing.predecessors();
    lastOfBlock = new int[predecessors.length];
    visits = new int[predecessors.length];
    for (int place = 0; place < instructions.size(); place++) {
      Instruction instruction = instructions.get(place);
      lastOfBlock[instruction.block()] = place;
      if (instruction.opcode() == STORE) {
        define(instruction.sources()[1], place);
      } else if (instruction.opcode() == CMPXCHG || instruction.opcode() == ATOMICRMW) {
        define(instruction.sources()[0], place);
      }
    }
  }

  private void define(int address, int write) {
    int value = address;
    for (int step = 0; value != Listing.NONE && step < LONGEST_DERIVATION; step++) {
      NavigableSet<Integer> places = definitions.get(value);
      if (places == null) {
        places = new TreeSet<>(List.of(value));
        definitions.put(value, places);
      }
      places.add(write);
      Instruction own = instructions.get(value);
      value =
          own.opcode() == LOAD || own.opcode() == GETELEMENTPTR ? own.sources()[0] : Listing.NONE;
    }
  }

  /** Whether a write kills the value's own definition. */
  boolean isKilled(int value) {
    return definitions.containsKey(value);
  }

  /** Appends the definitions of the value that reach the user; there is at least one. */
  void collect(int value, int user, IntList found) {
    int before = found.size();
    NavigableSet<Integer> places = definitions.get(value);
    if (places != null) {
      int block = instructions.get(user).block();
      int local = lastIn(places, block, user - 1);
      if (local != Listing.NONE) {
        found.add(local);
      } else {
        searchBack(places, block, user, found);
      }
    }
    if (found.size() == before) {
      found.add(value);
    }
  }

  /** Breadth first, so that a search which is cut short has the nearest definitions. */
  private void searchBack(NavigableSet<Integer> places, int start, int user, IntList found) {
    searches++;
    IntList open = new IntList();
    open.add(start);
    int edges = 0;
    for (int next = 0; next < open.size(); next++) {
      for (int block : predecessors[open.get(next)]) {
        if (++edges > MOST_EDGES) {
          return;
        }
        if (visits[block] != searches) {
          visits[block] = searches;
          int last = lastIn(places, block, lastOfBlock[block]);
          if (last == Listing.NONE) {
            open.add(block);
          } else if (last != user) {
            found.add(last);
          }
        }
      }
    }
  }

  private int lastIn(NavigableSet<Integer> places, int block, int limit) {
    Integer last = places.floor(limit);
    return last != null && instructions.get(last).block() == block ? last : Listing.NONE;
  }
}
