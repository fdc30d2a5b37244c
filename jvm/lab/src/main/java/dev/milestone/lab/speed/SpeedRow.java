package dev.milestone.lab.speed;

import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Quantity;
import java.util.Locale;
import java.util.Optional;

/** One way of building a workload: a row of the speed benchmark's tables. */
public enum SpeedRow {
  O3(Kind.CLANG, "clang -O3 (stock)", "-O3"),
  CONTROL(Kind.COPY, "stock again (control)", ""),
  O2(Kind.CLANG, "clang -O2", "-O2"),
  O1(Kind.CLANG, "clang -O1", "-O1"),
  OS(Kind.CLANG, "clang -Os", "-Os"),
  OZ(Kind.CLANG, "clang -Oz", "-Oz"),
  POLLY(Kind.CLANG, "Polly", "-O3 -mllvm -polly"),
  STRIPMINE(Kind.CLANG, "Polly, stripmine", "-O3 -mllvm -polly -mllvm -polly-vectorizer=stripmine"),
  UNTILED(Kind.CLANG, "Polly, no tiling", "-O3 -mllvm -polly -mllvm -polly-tiling=false"),
  STRIPMINE_UNTILED(
      Kind.CLANG,
      "Polly, stripmine, no tiling",
      "-O3 -mllvm -polly -mllvm -polly-vectorizer=stripmine -mllvm -polly-tiling=false"),
  GCC(Kind.GCC, "gcc -O3", "-O3"),
  PGO(Kind.CLANG, "clang -O3 with its PGO", "-O3"),
  PREDICTED(Kind.PLUGIN, "the plugin", ""),
  PREDICTED_FAST(Kind.PLUGIN, "the plugin, effort=fast", "effort=fast"),
  PREDICTED_PGO(Kind.PLUGIN, "the plugin with clang's PGO", ""),
  PAPER(Kind.PLUGIN, "the plugin with the paper's settings", ""),
  SCORER_GNNPP(Kind.PLUGIN, "the plugin, scorer=gnnpp", "scorer=gnnpp"),
  SCORER_IR2SCORE(Kind.PLUGIN, "the plugin, scorer=ir2score", "scorer=ir2score"),
  SCORER_MCA(Kind.PLUGIN, "the plugin, scorer=mca", "scorer=mca"),
  FIXED(Kind.SWEEP, "the best fixed recipe", ""),
  ENERGY(Kind.SWEEP, "the plugin, objective=energy", "objective=energy"),
  MU_0_1("0.1"),
  MU_0_5("0.5"),
  MU_0_9("0.9"),
  MAX_TIME_0_95(Quantity.TIME, 0.95),
  MAX_TIME_0_8(Quantity.TIME, 0.8),
  MAX_TIME_0_6(Quantity.TIME, 0.6),
  MAX_ENERGY_0_95(Quantity.ENERGY, 0.95),
  MAX_ENERGY_0_8(Quantity.ENERGY, 0.8),
  MAX_ENERGY_0_6(Quantity.ENERGY, 0.6),
  MAX_SIZE_0_95(Quantity.SIZE, 0.95),
  MAX_SIZE_0_9(Quantity.SIZE, 0.9),
  MAX_SIZE_0_8(Quantity.SIZE, 0.8),
  TUNED(Kind.TUNER, "Milestone", "--search guided"),
  NO_POLLY(Kind.TUNER, "Milestone without Polly", "--search guided --without polly"),
  NO_PROFILE(Kind.TUNER, "Milestone without a profile", "--search guided --without use-profile"),
  RANDOM(Kind.TUNER, "random search", "--search random"),
  RANDOM_TWICE(Kind.TUNER, "random search, twice the trials", "--search random"),
  GCC_TUNED(Kind.TUNER, "gcc -O3, tuned", "--compiler gcc");

  enum Kind {
    CLANG,
    GCC,
    /** Stock's program under another name. */
    COPY,
    /** Clang at -O3, with the plugin. */
    PLUGIN,
    /** The plugin's engine, in a waiting compiler that serves all such rows. */
    SWEEP,
    TUNER
  }

  private final Kind kind;
  private final String label;
  private final String setting;

  @SuppressWarnings("ImmutableEnumChecker") // A record of values.
  private final Optional<Budget> budget;

  SpeedRow(Kind kind, String label, String setting) {
    this.kind = kind;
    this.label = label;
    this.setting = setting;
    budget = Optional.empty();
  }

  SpeedRow(String mu) {
    this(Kind.SWEEP, "the plugin, mu=" + mu, "mu=" + mu);
  }

  /** The objective pulls against the budget, so that the budget binds. */
  SpeedRow(Quantity quantity, double ratio) {
    Budget limit = new Budget(quantity, ratio, true);
    kind = Kind.SWEEP;
    label = "the plugin, " + limit;
    setting = (quantity == Quantity.SIZE ? "objective=speed;" : "mu=0.99;") + limit;
    budget = Optional.of(limit);
  }

  Kind kind() {
    return kind;
  }

  String label() {
    return label;
  }

  /** A peer's flags, the plugin's options, or those of {@code milestone tune}. */
  String setting() {
    return setting;
  }

  Optional<Budget> budget() {
    return budget;
  }

  /** Whether clang is given a profile of the input that is timed. */
  boolean isProfiled() {
    return this == PGO || this == PREDICTED_PGO;
  }

  boolean needsModels() {
    return kind == Kind.PLUGIN || kind == Kind.SWEEP;
  }

  boolean needsEnergy() {
    return this == ENERGY || budget.filter(each -> each.quantity() == Quantity.ENERGY).isPresent();
  }

  /** Whether a budget that this build meets is one that the plugin should meet too. */
  boolean isKnownPlan(boolean withRuns) {
    return switch (kind) {
      case GCC, COPY -> false;
      case TUNER -> withRuns && this == TUNED;
      default -> withRuns || !isProfiled();
    };
  }

  /** The rows that trade time for something else are timed on the first input only. */
  boolean isForSpeed() {
    return this != O1 && this != OS && this != OZ && (kind != Kind.SWEEP || this == FIXED);
  }

  /** Whether the row runs when none is named. Each group gets the ablation that matters to it. */
  boolean isUsualFor(Group group) {
    return switch (this) {
      case GCC_TUNED -> false;
      case NO_POLLY -> group == Group.KERNELS;
      case NO_PROFILE -> group == Group.PROGRAMS;
      default -> isForSpeed() && !needsModels();
    };
  }

  /** Whether it is among the rows of {@code --prediction}. */
  boolean judgesPrediction(Group group) {
    return switch (this) {
      case UNTILED, STRIPMINE_UNTILED -> group != Group.PROGRAMS;
      case PAPER, SCORER_GNNPP, SCORER_IR2SCORE, SCORER_MCA -> false;
      default -> kind != Kind.TUNER;
    };
  }

  /** Both random searches work in one folder, so that the longer reuses the shorter's trials. */
  String folder() {
    return (this == RANDOM_TWICE ? RANDOM : this).toString();
  }

  /** The name on the command line and in JSON. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace("_0_", "-0.").replace('_', '-');
  }
}
