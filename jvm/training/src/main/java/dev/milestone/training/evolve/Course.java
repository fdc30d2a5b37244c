package dev.milestone.training.evolve;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What {@code rounds.json} holds.
 *
 * @param start which models the first round had to beat
 */
public record Course(String start, List<Course.Round> rounds) {
  /**
   * One round's verdict. Gains are shares of stock's cost, by lookup in the validation labels.
   *
   * @param trainLabels of this round and those before it; likewise the core-hours of measuring
   * @param incumbentGain that of the models before the round; 0 if there were none
   * @param challengerGain that of the models that it trained
   */
  public record Round(
      int round,
      long trainLabels,
      long validationLabels,
      double coreHours,
      double incumbentGain,
      double challengerGain,
      boolean replaced) {
    /** Of the models that the round left in place. */
    public double gain() {
      return replaced ? challengerGain : incumbentGain;
    }

    String line() {
      return String.format(
          Locale.ROOT,
          "round %d: %d train labels, %.2f core-hours; gain on validation %.2f%% against %.2f%%, so the %s",
          round,
          trainLabels,
          coreHours,
          100 * challengerGain,
          100 * incumbentGain,
          replaced ? "new models are taken" : "old models stay");
    }
  }

  public Course {
    Objects.requireNonNull(start);
    rounds = List.copyOf(rounds);
  }

  Optional<Round> round(int number) {
    return rounds.stream().filter(round -> round.round() == number).findFirst();
  }

  /** A round that is done again voids those after it. */
  Course with(Round last) {
    return new Course(
        start,
        Stream.concat(
                rounds.stream().filter(round -> round.round() < last.round()), Stream.of(last))
            .toList());
  }
}
