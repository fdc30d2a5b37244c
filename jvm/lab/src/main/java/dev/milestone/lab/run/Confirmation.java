package dev.milestone.lab.run;

import java.util.Optional;

/**
 * A winner against stock, on runs that had no part in choosing it.
 *
 * @param rejection why the winner must not be used; its figures are then stock's
 * @param metering empty without a meter
 */
public record Confirmation(
    Optional<String> rejection,
    Finding timing,
    Optional<Finding> metering,
    Reading winner,
    Reading stock) {
  /**
   * What the runs say of one quantity.
   *
   * @param ratio of the winner to stock
   * @param control of stock to stock, in the same rounds
   * @param isSteady false if the control drifted in every batch
   * @param isGain whether the winner is lower by 1% or more, beyond both chance and the control
   */
  public record Finding(Estimate ratio, Estimate control, boolean isSteady, boolean isGain) {
    static final Finding EQUAL = new Finding(Estimate.exact(1), Estimate.exact(1), true, false);
  }

  public Estimate time() {
    return timing.ratio;
  }

  /** Stock's time against itself. */
  public Estimate control() {
    return timing.control;
  }

  public Optional<Estimate> energy() {
    return metering.map(Finding::ratio);
  }

  public boolean isFaster() {
    return timing.isGain;
  }

  /** False without a meter. */
  public boolean savesEnergy() {
    return metering.filter(Finding::isGain).isPresent();
  }
}
