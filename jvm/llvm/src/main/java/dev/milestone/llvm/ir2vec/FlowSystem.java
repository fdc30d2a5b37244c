package dev.milestone.llvm.ir2vec;

import dev.milestone.core.graph.IntList;
import dev.milestone.llvm.ir.Listing;
import dev.milestone.llvm.ir.Listing.Instruction;
import java.util.Arrays;
import java.util.List;

/**
 * The flow-aware encoding's linear system: an instruction's vector is its own entities' plus 0.2
 * times those of the definitions that reach it. Only sums of vectors are wanted, so this solves the
 * transposed system, for one number an instruction: how often its own entities count in the sum.
 */
final class FlowSystem {
  private static final int MOST_SWEEPS = 200;
  private static final double TOLERANCE = 1e-9;

  /** Beyond this, one instruction would drown all the others. */
  private static final double LARGEST_COUNT = 1e6;

  /** With no more than this from all its definitions together, the system always converges. */
  private static final double DAMPED_WEIGHT = 0.8;

  private final ReachingDefinitions reaching;

  /** Instruction i reads those from definitions[first[i]] up to definitions[first[i + 1]]. */
  private final int[] first;

  private final int[] definitions;
  private boolean damped;

  FlowSystem(Listing listing) {
    reaching = new ReachingDefinitions(listing);
    List<Instruction> instructions = listing.instructions();
    first = new int[instructions.size() + 1];
    IntList found = new IntList();
    for (int user = 0; user < instructions.size(); user++) {
      for (int source : instructions.get(user).sources()) {
        if (source != Listing.NONE) {
          reaching.collect(source, user, found);
        }
      }
      first[user + 1] = found.size();
    }
    definitions = found.toArray();
  }

  /**
   * The counts in the sum of the chosen instructions that are not killed. If they diverge, as they
   * do round phis with many inputs, this sum and all later ones are damped.
   */
  double[] counts(boolean[] chosen) {
    double[] counts = new double[chosen.length];
    if (!settle(chosen, counts) && !damped) {
      damped = true;
      Arrays.fill(counts, 0);
      settle(chosen, counts);
    }
    return counts;
  }

  /** Gauss-Seidel. Uses mostly follow their definitions, so one sweep back does most of it. */
  private boolean settle(boolean[] chosen, double[] counts) {
    double[] pending = new double[counts.length];
    for (int place = 0; place < pending.length; place++) {
      pending[place] = chosen[place] && !reaching.isKilled(place) ? 1 : 0;
    }
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
      boolean settled = true;
      for (int user = pending.length - 1; user >= 0; user--) {
        double more = pending[user];
        if (more > TOLERANCE * counts[user]) {
          settled &= more <= TOLERANCE;
          pending[user] = 0;
          counts[user] += more;
          if (counts[user] > LARGEST_COUNT && !damped) {
            return false;
          }
          double passed = more * weight(first[user + 1] - first[user]);
          for (int edge = first[user]; edge < first[user + 1]; edge++) {
            pending[definitions[edge]] += passed;
          }
        }
      }
      if (settled) {
        return true;
      }
    }
    return false;
  }

  private double weight(int reached) {
    return damped ? Math.min(Encoder.OPERAND, DAMPED_WEIGHT / reached) : Encoder.OPERAND;
  }
}
