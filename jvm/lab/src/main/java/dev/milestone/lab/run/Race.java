package dev.milestone.lab.run;

import java.util.List;
import java.util.Optional;

/** How a candidate fared against a rival. */
public sealed interface Race {
  /**
   * A run went wrong.
   *
   * @param isRival whether it was the rival's: it passed before, so it fails only now and then, and
   *     must be given up. Stock is never to blame here, since its failure is an error.
   */
  record Rejected(String reason, boolean isRival) implements Race {}

  /**
   * The candidate's figures as ratios to the rival's.
   *
   * @param energy empty without a meter, or where energy decides nothing
   * @param candidateHeat one for each run, in step with the rival's; none without a sampler
   */
  record Timed(
      Estimate time, Optional<Estimate> energy, List<Heat> candidateHeat, List<Heat> rivalHeat)
      implements Race {}
}
