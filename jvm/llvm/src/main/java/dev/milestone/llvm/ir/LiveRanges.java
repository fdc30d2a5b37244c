package dev.milestone.llvm.ir;

import dev.milestone.core.graph.CdfgDraft;
import dev.milestone.core.graph.NodeField;
import dev.milestone.core.graph.NodeTrait;

/**
 * Estimates register pressure as linear-scan allocators do: a value lives from its definition to
 * its last use in layout order. Positions count a function's instructions from zero.
 */
final class LiveRanges {
  private final int[] lastUse;
  private final int[] lastArgumentUse;
  private final boolean[] call;

  LiveRanges(int instructions, int arguments) {
    lastUse = new int[instructions];
    lastArgumentUse = new int[arguments];
    call = new boolean[instructions];
  }

  void useInstruction(int definition, int position) {
    lastUse[definition] = Math.max(lastUse[definition], position);
  }

  void useArgument(int argument, int position) {
    lastArgumentUse[argument] = Math.max(lastArgumentUse[argument], position);
  }

  void call(int position) {
    call[position] = true;
  }

  void writeTo(CdfgDraft draft, int firstNode) {
    int[] ending = new int[call.length];
    int live = lastArgumentUse.length;
    for (int position : lastArgumentUse) {
      ending[position]++;
    }
    int nextCall = call.length;
    for (int position = call.length - 1; position >= 0; position--) {
      if (nextCall < lastUse[position]) {
        draft.mark(firstNode + position, NodeTrait.LIVE_ACROSS_CALL.mask());
      }
      if (call[position]) {
        nextCall = position;
      }
    }
    for (int position = 0; position < call.length; position++) {
      live -= ending[position];
      draft.set(firstNode + position, NodeField.LIVE_VALUES, live);
      if (lastUse[position] > position) {
        ending[lastUse[position]]++;
        live++;
      }
    }
  }
}
