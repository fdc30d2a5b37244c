package dev.milestone.training.inlining;

/**
 * A row that {@code milestone outside sites} wrote.
 *
 * @param features the columns of the call itself
 * @param saving the measured bytes that overruling LLVM saves, alone or together; NaN if unmeasured
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared or changed.
public record LabelledSite(String file, float[] features, float saving) {
  boolean isMeasured() {
    return !Float.isNaN(saving);
  }
}
