package dev.milestone.lab.learn.workloads;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Specimen;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A program to be labelled. Nothing is fetched or written until it is prepared.
 *
 * @param split null if its functions are to be divided between train and validation
 * @param position among the workloads of its kind and split, from 0
 * @param generated if Milestone wrote it: a line of flags, and then its source
 */
public record Workload(
    String name,
    Specimen.Kind kind,
    @Nullable Split split,
    int position,
    @Nullable String generated,
    Sources sources) {
  /** Where a workload's sources come from. */
  public interface Sources {
    /** Writes any that are derived into the folder. */
    Program prepare(Path folder) throws IOException;
  }

  public Workload {
    if (split == Split.TEST) {
      throw new MilestoneException(
          name + " is a test workload, and those are never labelled; leave it out");
    }
  }

  /** Counting its work doubles a workload's compiles, so only some get modelled energy. */
  public boolean countsWork() {
    return position % (split == Split.TRAIN ? 4 : 2) == 0;
  }

  /** Nothing is trained on llvm-mca's estimates, so few are needed outside validation. */
  public boolean takesCycles() {
    return split != Split.TRAIN || position % 4 == 0;
  }
}
