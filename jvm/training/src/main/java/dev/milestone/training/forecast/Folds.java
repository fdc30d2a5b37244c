package dev.milestone.training.forecast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.inference.ModelFiles;
import dev.milestone.lab.learn.Specimen;
import java.util.List;
import java.util.OptionalInt;

/**
 * Which member of the ensemble never sees a training function. That member's forecasts are as wrong
 * as those for a user's code, so the policy and the errors learn from them.
 */
record Folds(int count) {
  /** With fewer sources for each member, none can be spared. */
  private static final int LEAST_SOURCES = 3;

  static Folds of(List<Specimen> specimens, int members) {
    long sources = specimens.stream().map(Folds::source).distinct().count();
    boolean spare = members > 1 && sources >= (long) LEAST_SOURCES * members;
    return new Folds(spare ? members : 0);
  }

  /** It depends on the name alone, so it holds from one round of training to the next. */
  OptionalInt strangerTo(Specimen specimen) {
    return count == 0
        ? OptionalInt.empty()
        : OptionalInt.of((int) (ModelFiles.crc32(source(specimen).getBytes(UTF_8)) % 1009 % count));
  }

  /** A program's functions are alike, and stay together; generated ones are independent. */
  static String source(Specimen specimen) {
    return specimen.kind() == Specimen.Kind.GENERATED
        ? specimen.workload() + " " + specimen.situation().name()
        : specimen.workload();
  }
}
