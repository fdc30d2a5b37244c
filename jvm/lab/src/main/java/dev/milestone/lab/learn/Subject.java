package dev.milestone.lab.learn;

import dev.milestone.lab.corpus.Split;

/**
 * A function that gets labels, as the survey of its workload found it.
 *
 * @param module the name of its source within the workload
 * @param share of the workload's time under stock; 0 if it gets labels of size only
 * @param code a digest of stock's machine code, to which its labels are ratios
 */
public record Subject(
    String module,
    String function,
    Split split,
    double share,
    int bytes,
    String code,
    boolean hasLoop) {
  public boolean isHot() {
    return share > 0;
  }
}
