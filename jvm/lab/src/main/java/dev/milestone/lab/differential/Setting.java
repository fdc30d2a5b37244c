package dev.milestone.lab.differential;

import dev.milestone.core.options.Options.Effort;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;

/**
 * How one program is compiled.
 *
 * @param objective as an option with its semicolon, or empty for the level's own
 * @param flag one more of the user's flags, which stock gets too
 */
record Setting(Level level, String objective, Effort effort, String flag) {
  /** A level of clang's, with the objective that the plugin has at it. */
  enum Level {
    OZ("-Oz", ""),
    OS("-Os", ""),
    O2_SIZE("-O2", "objective=size;"),

    O2("-O2", ""),
    /** Only for the actions for speed. */
    O3("-O3", "");

    final String flag;
    final String objective;

    Level(String flag, String objective) {
      this.flag = flag;
      this.objective = objective;
    }
  }

  private static final List<String> FLAGS =
      List.of("-g", "-fPIC", "-ffunction-sections", "-fno-inline", "-fno-omit-frame-pointer");

  private static final List<String> FAST_OBJECTIVES =
      List.of(
          "",
          "",
          "objective=speed;",
          "objective=energy;",
          "objective=mu=0.1;",
          "objective=mu=0.5;",
          "objective=mu=0.9;");

  /** Enough for each phase of the search to have a turn. */
  private static final int MAX_EFFORT_ITERATIONS = 24;

  /** Every combination comes up, the usual and the cheap ones most. */
  static Setting draw(RandomGenerator random) {
    Level level = random.nextBoolean() ? Level.OZ : Level.values()[random.nextInt(4)];
    Effort effort =
        random.nextInt(10) == 0 ? Effort.MAX : random.nextBoolean() ? Effort.FAST : Effort.DEFAULT;
    // Asking for remarks makes clang track source lines, which can change stock's code.
    String flag =
        switch (random.nextInt(3)) {
          case 0 -> FLAGS.get(random.nextInt(FLAGS.size()));
          case 1 -> "-Rpass=milestone";
          default -> "-g0";
        };
    return new Setting(level, level.objective, effort, flag);
  }

  /** The same at a level that is meant for speed. */
  Setting forSpeed(RandomGenerator random) {
    Level fast = random.nextInt(3) == 0 ? Level.O2 : Level.O3;
    String aim = FAST_OBJECTIVES.get(random.nextInt(FAST_OBJECTIVES.size()));
    return new Setting(fast, aim, effort, flag);
  }

  Setting with(Effort other) {
    return new Setting(level, objective, other, flag);
  }

  /** Whether the plugin promises an object that is no larger than stock's. */
  boolean isForSize() {
    return level != Level.O2 && level != Level.O3;
  }

  /** The value of MILESTONE_OPTIONS. */
  String options() {
    return objective
        + "effort="
        + effort.name().toLowerCase(Locale.ROOT)
        + (effort == Effort.MAX ? ";iterations=" + MAX_EFFORT_ITERATIONS : "");
  }

  @Override
  public String toString() {
    return level.flag + " " + options();
  }
}
