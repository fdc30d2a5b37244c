package dev.milestone.llvm.ir;

import dev.milestone.core.graph.IntList;
import java.util.Arrays;

/**
 * The loops of one function, by Tarjan's interval analysis: near-linear, and without recursion.
 * Block 0 is the entry. An irreducible cycle counts as a loop of the block at which the search
 * enters it, and an unreachable block is in no loop.
 */
final class LoopNest {
  private static final int NONE = -1;

  private final Adjacency successors;
  private final Adjacency predecessors;
  private final int[] preorder;
  private final int[] lastDescendant;
  private final int[] byPreorder;

  /** For each block, the header of the innermost loop round it that it does not head itself. */
  private final int[] parent;

  private final boolean[] header;
  private final int[] depth;
  private final int[] lastBlock;

  /** Takes the edges between blocks as two parallel lists. */
  LoopNest(int blocks, IntList from, IntList to) {
    successors = new Adjacency(blocks, from, to);
    predecessors = new Adjacency(blocks, to, from);
    preorder = new int[blocks];
    lastDescendant = new int[blocks];
    byPreorder = new int[blocks];
    parent = new int[blocks];
    header = new boolean[blocks];
    depth = new int[blocks];
    lastBlock = new int[blocks];
    Arrays.fill(preorder, NONE);
    Arrays.fill(parent, NONE);
    int reached = search();
    collapseLoops(reached);
    for (int rank = 0; rank < reached; rank++) {
      int block = byPreorder[rank];
      depth[block] = (parent[block] == NONE ? 0 : depth[parent[block]]) + (header[block] ? 1 : 0);
    }
  }

  int depth(int block) {
    return depth[block];
  }

  boolean isHeader(int block) {
    return header[block];
  }

  int predecessors(int block) {
    return predecessors.first[block + 1] - predecessors.first[block];
  }

  boolean isReached(int block) {
    return preorder[block] != NONE;
  }

  int[] reachedPredecessors(int block) {
    IntList reached = new IntList();
    for (int edge = predecessors.first[block]; edge < predecessors.first[block + 1]; edge++) {
      if (isReached(predecessors.targets[edge])) {
        reached.add(predecessors.targets[edge]);
      }
    }
    return reached.toArray();
  }

  /** The last block, in layout order, of the innermost loop round a block that is in one. */
  int lastBlockOfLoop(int block) {
    return lastBlock[header[block] ? block : parent[block]];
  }

  /** Numbers the blocks depth first, and returns how many can be reached. */
  private int search() {
    int[] nextEdge = successors.first.clone();
    IntList path = new IntList();
    path.add(0);
    preorder[0] = 0;
    int reached = 1;
    while (path.size() > 0) {
      int block = path.get(path.size() - 1);
      if (nextEdge[block] == successors.first[block + 1]) {
        lastDescendant[path.removeLast()] = reached - 1;
        continue;
      }
      int next = successors.targets[nextEdge[block]++];
      if (preorder[next] == NONE) {
        byPreorder[reached] = next;
        preorder[next] = reached++;
        path.add(next);
      }
    }
    return reached;
  }

  /** Walks back from each header's latches, innermost first, merging each loop into its header. */
  private void collapseLoops(int reached) {
    int[] merged = new int[parent.length];
    for (int block = 0; block < merged.length; block++) {
      merged[block] = block;
      lastBlock[block] = block;
    }
    IntList work = new IntList();
    for (int rank = reached - 1; rank >= 0; rank--) {
      int head = byPreorder[rank];
      addPredecessorsBelow(head, head, work);
      header[head] = work.size() > 0;
      while (work.size() > 0) {
        int member = representative(merged, work.removeLast());
        if (member != head) {
          merged[member] = head;
          parent[member] = head;
          lastBlock[head] = Math.max(lastBlock[head], lastBlock[member]);
          addPredecessorsBelow(head, member, work);
        }
      }
    }
  }

  private void addPredecessorsBelow(int head, int block, IntList work) {
    for (int edge = predecessors.first[block]; edge < predecessors.first[block + 1]; edge++) {
      int source = predecessors.targets[edge];
      if (preorder[source] >= preorder[head] && preorder[source] <= lastDescendant[head]) {
        work.add(source);
      }
    }
  }

  private static int representative(int[] merged, int start) {
    int block = start;
    while (merged[block] != block) {
      merged[block] = merged[merged[block]];
      block = merged[block];
    }
    return block;
  }

  /** Block b's neighbours are targets[first[b]] up to targets[first[b + 1]]. */
  private static final class Adjacency {
    final int[] first;
    final int[] targets;

    Adjacency(int blocks, IntList from, IntList to) {
      first = new int[blocks + 1];
      targets = new int[from.size()];
      for (int edge = 0; edge < targets.length; edge++) {
        first[from.get(edge)]++;
      }
      for (int block = 1; block <= blocks; block++) {
        first[block] += first[block - 1];
      }
      for (int edge = targets.length - 1; edge >= 0; edge--) {
        targets[--first[from.get(edge)]] = to.get(edge);
      }
    }
  }
}
