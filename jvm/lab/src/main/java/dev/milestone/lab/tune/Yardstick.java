package dev.milestone.lab.tune;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Figures;
import dev.milestone.lab.build.UserBuild;
import dev.milestone.lab.counts.EnergyModel;
import dev.milestone.lab.run.Binary;
import dev.milestone.lab.run.Confirmation;
import dev.milestone.lab.run.Evaluator;
import dev.milestone.lab.run.RunSettings;
import dev.milestone.lab.trials.ProgramPlan;
import dev.milestone.lab.trials.Result;
import dev.milestone.lab.trials.TrialStore;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A program's stock, against which builds of other sources in its folder are judged. */
public final class Yardstick {
  private final TuneSettings settings;
  private final Binary stock;
  private final Survey survey;
  private final Gauge gauge;

  /** Compares outputs, which an evaluator with a check does not. */
  private @Nullable Evaluator outputs;

  /** How a build fared against a rival. */
  public sealed interface Outcome {}

  public record Rejected(String reason) implements Outcome {}

  /**
   * A build that passed its checks and was measured.
   *
   * @param point its figures, and its ratios to the rival
   * @param proven its figures, with the rival's in place of a gain that could be chance
   */
  public record Measured(Binary binary, Result.Point point, Figures proven) implements Outcome {}

  /** Surveys stock as the tuner does. The store takes what that learns, and may then be closed. */
  public Yardstick(TuneSettings settings, UserBuild build, TrialStore store, Progress progress)
      throws IOException {
    this.settings = settings;
    stock = build.stock();
    try (Workshop workshop = new Workshop(build, settings.goal().objective())) {
      Tuner tuner = new Tuner(settings, progress, workshop, store);
      survey = tuner.survey();
      gauge = tuner.gauge();
    }
    RunSettings run = settings.run();
    RunSettings unchecked =
        new RunSettings(
            run.folder(),
            run.runs(),
            null,
            run.timeFrom(),
            null,
            run.powercap(),
            false,
            run.seed());
    try {
      outputs = gauge.evaluator() == null ? null : Evaluator.calibrate(unchecked, stock);
    } catch (MilestoneException varies) {
      outputs = null;
    }
  }

  public Measured stock() {
    Figures figures = gauge.stock().figures();
    return new Measured(
        stock, new Result.Point(ProgramPlan.STOCK, "", figures, null, null), figures);
  }

  /** By job and function, the share of the time. Empty if only size counts. */
  public Map<String, Map<String, Double>> heat() {
    return survey.isSampled() ? Survey.shares(survey.stock().functions()) : survey.heat();
  }

  public List<String> remarks() {
    return outputs != null || gauge.evaluator() == null
        ? List.of()
        : List.of("The original's output varies, so only --check judged the rewrites.");
  }

  /** Checks and measures the stock of the latest build, whose sources must be in place. */
  public Outcome measure(UserBuild build, Measured rival) throws IOException {
    if (!build.stockLinks()) {
      return new Rejected("it overflows a memory region");
    }
    Optional<String> fault = fault(build.stock());
    if (fault.isPresent()) {
      return new Rejected(fault.get());
    }
    double work = Double.NaN;
    if (gauge.modelsEnergy() && !Double.isNaN(rival.proven().joules())) {
      try (Workshop workshop = new Workshop(build, settings.goal().objective())) {
        List<String> jobs = survey.hotJobs().stream().filter(workshop.names()::contains).toList();
        work =
            new Counters(workshop, settings.run(), jobs, survey.stock().figures().seconds())
                .workJoules(ProgramPlan.STOCK);
      }
      if (Double.isNaN(work)) {
        return new Rejected("its work could not be counted");
      }
    }
    return confirm(build.stock(), work, rival);
  }

  /** Checks and measures a build against stock, given its figures from another occasion. */
  public Outcome remeasure(Binary binary, Figures known) throws IOException {
    Optional<String> fault = fault(binary);
    return fault.isPresent()
        ? new Rejected(fault.get())
        : confirm(binary, known.joules() - EnergyModel.STATIC_WATTS * known.seconds(), stock());
  }

  private Optional<String> fault(Binary binary) throws IOException {
    Optional<String> fault = gauge.reject(binary);
    try {
      return fault.isPresent() || outputs == null ? fault : outputs.reject(binary);
    } catch (MilestoneException varies) {
      outputs = null;
      return fault;
    }
  }

  private Outcome confirm(Binary binary, double work, Measured rival) throws IOException {
    Evaluator evaluator = gauge.evaluator();
    if (evaluator == null) {
      Figures size = Survey.ofSize(binary).stock().figures();
      return new Measured(binary, new Result.Point(ProgramPlan.STOCK, "", size, null, null), size);
    }
    Confirmation fresh = evaluator.confirm(binary, rival.binary());
    if (fresh.rejection().isPresent()) {
      return new Rejected(fresh.rejection().get());
    }
    Finals.Finalist timed =
        Finals.timed(gauge.stock(), (double) binary.bytes(), fresh, rival.point().figures(), work);
    return new Measured(binary, timed.point(), timed.proven());
  }
}
