package dev.milestone.lab.learn.labelling;

import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.graph.FunctionTrait;
import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.counts.EnergyModel;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Subject;
import dev.milestone.lab.learn.WholeLabel;
import dev.milestone.lab.learn.labelling.HotModule.Version;
import dev.milestone.lab.learn.workloads.Source;
import dev.milestone.lab.run.EnergySource;
import dev.milestone.lab.run.Heat;
import dev.milestone.lab.run.Robust;
import dev.milestone.lab.run.SampledRuns.Run;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the runs of one batch into labels. */
final class Accounts {
  /** Copies of one program differ by about this much for good, however often they run. */
  private static final double LAYOUT_LUCK = 0.005;

  /** A callee with a smaller share of the run moves no time worth counting. */
  private static final double WARM = 0.002;

  /** Time that cannot be traced to one function may be this much of a function's own. */
  private static final double TOLERATED_STRAY = 0.1;

  /** Beyond this gain the sampler sees too little of what is left. */
  private static final double LEAST_RATIO = 0.02;

  /** What a loop can become, or be made of. The sampler sees no function of the C library. */
  private static final Set<String> IDIOMS = Set.of("memcpy", "memmove", "memset", "memcmp", "bcmp");

  /**
   * How energy is labelled.
   *
   * @param source null if it is not
   * @param work stock's, as in {@link Candidate#work}
   * @param plainSeconds stock's time without the sampler
   */
  record Energy(
      @Nullable EnergySource source, Map<String, Map<String, Double>> work, double plainSeconds) {}

  private final Rig rig;
  private final List<Run> stock;
  private final List<Candidate> candidates;
  private final Energy energy;
  private final IdentityHashMap<Version, Kin> kin = new IdentityHashMap<>();

  Accounts(Rig rig, List<Run> stock, List<Candidate> candidates, Energy energy) {
    this.rig = rig;
    this.stock = stock;
    this.candidates = candidates;
    this.energy = energy;
  }

  /** The whole program's time, if the candidate had one recipe everywhere. */
  Optional<WholeLabel> whole(String workload, Candidate candidate) {
    Recipe recipe = candidate.trial.everywhere();
    if (recipe == null || candidate.runs.isEmpty()) {
      return Optional.empty();
    }
    double[] usual = series(stock, Heat::seconds);
    Times before = Times.of(usual);
    Times after = Times.beside(series(candidate.runs, Heat::seconds), usual);
    double error = Math.hypot(after.error() / after.seconds(), before.error() / before.seconds());
    return Optional.of(
        new WholeLabel(
            workload, recipe, after.seconds() / before.seconds(), Math.hypot(error, LAYOUT_LUCK)));
  }

  Label label(Candidate candidate, Subject subject) {
    double unknown = Double.NaN;
    HotModule module = rig.module(subject.module());
    Version version = candidate.versions.get(subject.module());
    String function = subject.function();
    if (version == null) {
      return new Label(Figures.UNKNOWN, unknown, null, unknown);
    }
    if (!candidate.changes(rig, subject)) {
      double time = subject.isHot() ? 1 : unknown;
      return new Label(
          new Figures(time, 1, energy.source() == null ? unknown : time),
          time - 1,
          null,
          module.cycles(module.stock(), function));
    }
    Forecast time = subject.isHot() ? time(candidate, subject) : new Forecast(unknown, unknown);
    double joules = Double.isNaN(time.ratio()) ? unknown : energy(candidate, subject, time.ratio());
    return new Label(
        new Figures(time.ratio(), module.size(version, function), joules),
        time.error(),
        version.insight().states().get(function),
        module.cycles(version, function));
  }

  /** What a function's kin gain or lose together is put down to those of them that changed. */
  private Forecast time(Candidate candidate, Subject subject) {
    Set<String> group = group(candidate, subject);
    List<String> changed = changed(candidate, subject);
    Source source = rig.module(subject.module()).source();
    double[] usual = series(stock, heat -> seconds(heat, source, group));
    Times own = Times.of(series(stock, heat -> seconds(heat, source, changed)));
    Times change =
        Times.beside(
                series(runsOf(candidate, subject), heat -> seconds(heat, source, group)), usual)
            .minus(Times.of(usual));
    boolean isMixed = candidate.trial.everywhere() == null;
    Map<String, Recipe> recipes = candidate.trial.in(subject.module());
    boolean isDoubtful =
        isMixed
            && changed.stream().map(recipes::get).filter(Objects::nonNull).distinct().count() > 1;
    if (changesIdioms(candidate, subject)) {
      List<Subject> suspects =
          candidate.timed(rig).stream().filter(each -> changesIdioms(candidate, each)).toList();
      Times stray = strayTime(candidate);
      isDoubtful |=
          isMixed
              && suspects.size() > 1
              && Math.abs(stray.seconds()) > TOLERATED_STRAY * own.seconds();
      change =
          change.plus(stray, subject.share() / suspects.stream().mapToDouble(Subject::share).sum());
    }
    if (isDoubtful || own.seconds() <= 0) {
      return new Forecast(Double.NaN, Double.NaN);
    }
    double ratio = Math.max(LEAST_RATIO, 1 + change.seconds() / own.seconds());
    // Stock's error is in both the change and its divisor, and weighs on a ratio only once.
    double after =
        Math.sqrt(Math.max(0, change.error() * change.error() - own.error() * own.error()));
    double error = Math.hypot(after / ratio, own.error()) / own.seconds();
    return new Forecast(ratio, Math.hypot(error, LAYOUT_LUCK));
  }

  /** Recipes that gave a function the same code share their runs, and so get the same label. */
  private List<Run> runsOf(Candidate candidate, Subject subject) {
    if (group(candidate, subject).size() > 1) {
      return candidate.runs;
    }
    String code = version(candidate, subject).code().digest(subject.function());
    return candidates.stream()
        .filter(other -> !other.runs.isEmpty() && other.changes(rig, subject))
        .filter(other -> version(other, subject).code().digest(subject.function()).equals(code))
        .filter(other -> group(other, subject).size() == 1)
        .flatMap(other -> other.runs.stream())
        .toList();
  }

  /** The change in the time outside the program's own code, if it is clear of its error. */
  private Times strayTime(Candidate candidate) {
    double[] usual = series(stock, Heat::elsewhere);
    Times change =
        Times.beside(series(candidate.runs, Heat::elsewhere), usual).minus(Times.of(usual));
    return Math.abs(change.seconds()) > 2 * change.error() ? change : new Times(0, 0);
  }

  private boolean changesIdioms(Candidate candidate, Subject subject) {
    return !idioms(version(candidate, subject), subject)
        .equals(idioms(rig.module(subject.module()).stock(), subject));
  }

  private static Set<String> idioms(Version version, Subject subject) {
    FunctionMeasurement function = version.measurement().functions().get(subject.function());
    return function == null
        ? Set.of()
        : function.calls().stream()
            .map(FunctionMeasurement.Call::callee)
            .filter(IDIOMS::contains)
            .collect(Collectors.toSet());
  }

  private double energy(Candidate candidate, Subject subject, double time) {
    if (energy.source() == null) {
      return Double.NaN;
    }
    if (energy.source().isMeasured()) {
      double ratio = time * watts(candidate.runs) / watts(stock);
      return ratio > 0 && Double.isFinite(ratio) ? ratio : Double.NaN;
    }
    Map<String, Double> before = energy.work().get(subject.module());
    Map<String, Double> after = candidate.work.get(subject.module());
    if (before == null || after == null) {
      return Double.NaN;
    }
    Set<String> group = group(candidate, subject);
    List<String> changed = changed(candidate, subject);
    Source source = rig.module(subject.module()).source();
    double share =
        Robust.trimmedMean(series(stock, heat -> seconds(heat, source, changed) / heat.seconds()));
    double idle = EnergyModel.STATIC_WATTS * share * energy.plainSeconds();
    double change = sum(after, group) - sum(before, group) + idle * (time - 1);
    return Math.max(LEAST_RATIO, 1 + change / (sum(before, changed) + idle));
  }

  private static double watts(List<Run> runs) {
    return runs.stream().mapToDouble(Run::joules).sum()
        / runs.stream().mapToDouble(run -> run.heat().seconds()).sum();
  }

  private List<String> changed(Candidate candidate, Subject subject) {
    Version version = version(candidate, subject);
    return group(candidate, subject).stream()
        .filter(each -> rig.module(subject.module()).changes(version, each))
        .toList();
  }

  private Set<String> group(Candidate candidate, Subject subject) {
    HotModule module = rig.module(subject.module());
    return kin.computeIfAbsent(
            version(candidate, subject), version -> kin(module, version, candidate))
        .of(subject.function());
  }

  private Kin kin(HotModule module, Version version, Candidate candidate) {
    Set<String> fixed =
        module.baseline().graph().functions().stream()
            .filter(function -> function.has(FunctionTrait.NOINLINE))
            .map(GraphFunction::name)
            .collect(Collectors.toSet());
    List<Heat> heats =
        Stream.of(stock, candidate.runs)
            .map(runs -> Heat.mean(runs.stream().map(Run::heat).toList()))
            .toList();
    double warm = WARM * heats.get(0).seconds();
    return new Kin(
        module.stock().measurement(),
        version.measurement(),
        function -> !fixed.contains(function),
        function ->
            heats.stream().anyMatch(heat -> rig.seconds(heat, module.source(), function) > warm),
        candidate.trial.everywhere() == null);
  }

  private static Version version(Candidate candidate, Subject subject) {
    return Objects.requireNonNull(candidate.versions.get(subject.module()));
  }

  private double seconds(Heat heat, Source source, Collection<String> functions) {
    return functions.stream().mapToDouble(function -> rig.seconds(heat, source, function)).sum();
  }

  private static double sum(Map<String, Double> joules, Collection<String> functions) {
    return functions.stream().mapToDouble(function -> joules.getOrDefault(function, 0.0)).sum();
  }

  private static double[] series(List<Run> runs, ToDoubleFunction<Heat> figure) {
    return runs.stream().map(Run::heat).mapToDouble(figure).toArray();
  }
}
