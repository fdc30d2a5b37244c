package dev.milestone.lab.learn.labelling;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Dossier;
import dev.milestone.lab.learn.Subject;
import dev.milestone.lab.learn.WholeLabel;
import dev.milestone.lab.learn.labelling.HotModule.Version;
import dev.milestone.lab.learn.workloads.Workload;
import dev.milestone.lab.run.EnergySource;
import dev.milestone.lab.run.SampledRuns.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Measures what one workload lacks, in batches that are each stored whole. */
final class Sitting {
  /**
   * How a kind of workload is timed. Nests gain or lose much, and real programs a few per cent.
   *
   * @param tolerance see {@link Track#race}
   */
  private record Regime(int surveyRuns, int runs, int batch, double tolerance) {}

  private final Workload workload;
  private final Dossier dossier;
  private final Rig rig;
  private final LabelSettings settings;
  private final Regime regime;
  private int labels;
  private int failures;
  private int discarded;
  private double compileSeconds;
  private double runSeconds;

  Sitting(Workload workload, Dossier dossier, Rig rig, LabelSettings settings) {
    this.workload = workload;
    this.dossier = dossier;
    this.rig = rig;
    this.settings = settings;
    regime =
        switch (workload.kind()) {
          case GENERATED -> new Regime(1, workload.split() == Split.TRAIN ? 2 : 3, 40, 0.04);
          case KERNEL -> new Regime(1, 4, 40, 0.04);
          case PROGRAM ->
              new Regime(
                  settings.programRuns(), settings.programRuns(), 8, settings.programDrift());
        };
  }

  int labels() {
    return labels;
  }

  int failures() {
    return failures;
  }

  /** Calls {@code goesOn} before each batch. */
  void measure(Syllabus syllabus, BooleanSupplier goesOn) throws IOException {
    long start = System.nanoTime();
    String digest = rig.program().digest();
    boolean isKnown = dossier.cover().filter(cover -> cover.digest().equals(digest)).isPresent();
    if (isKnown && dossier.isDescribed() && syllabus.trials(workload, dossier).isEmpty()) {
      return;
    }
    isKnown = isKnown && Restoration.stale(dossier, rig).isEmpty();
    Track track = new Track(rig, settings.runs(rig.program().folder(), rig.program().runs()));
    EnergySource source = track.energySource();
    if (!isKnown) {
      survey(track, digest, source);
    }
    if (!dossier.isDescribed()) {
      Restoration.describe(dossier, rig);
    }
    List<String> modules = dossier.subjects().stream().map(Subject::module).distinct().toList();
    List<Trial> trials = syllabus.trials(workload, dossier);
    // Labels from two sources would not compare.
    boolean hasEnergy = !trials.isEmpty() && dossier.cover().orElseThrow().energy() == source;
    Accounts.Energy energy = new Accounts.Energy(hasEnergy ? source : null, Map.of(), Double.NaN);
    if (hasEnergy && !source.isMeasured()) {
      Map<String, Version> stock = new HashMap<>();
      modules.forEach(name -> stock.put(name, rig.module(name).stock()));
      energy = new Accounts.Energy(source, countWork(track, stock), track.plainSeconds());
    }
    int batches = (trials.size() + regime.batch() - 1) / regime.batch();
    for (int batch = 0; batch < batches && goesOn.getAsBoolean(); batch++) {
      List<Trial> some =
          trials.subList(batch * trials.size() / batches, (batch + 1) * trials.size() / batches);
      measure(some, modules, track, energy, syllabus.round());
    }
    settings
        .log()
        .accept(
            String.format(
                Locale.ROOT,
                "%s: %d labels of %d hot functions from %d trials in %.1f s (%.1f compiling them, %.1f running)%s",
                workload.name(),
                labels,
                dossier.subjects().stream().filter(Subject::isHot).count(),
                trials.size(),
                since(start),
                compileSeconds,
                runSeconds,
                discarded == 0
                    ? ""
                    : "; "
                        + discarded
                        + " trials discarded, as stock's time drifted; see --max-drift"));
  }

  private void survey(Track track, String digest, EnergySource source) throws IOException {
    List<Subject> subjects =
        Survey.of(workload, rig, track.survey(regime.surveyRuns()), settings.hotBytes());
    if (subjects.stream().noneMatch(Subject::isHot)) {
      throw new MilestoneException(
          "its run spends no time in a function that takes a recipe; give it more work, and link it dynamically");
    }
    if (dossier.cover().isPresent()) {
      warn("its code has changed, so its labels are measured afresh");
    }
    boolean hasEnergy = source.isMeasured() || workload.countsWork();
    dossier.begin(
        new Dossier.Cover(workload.kind(), digest, hasEnergy ? source : null, workload.generated()),
        subjects);
  }

  private void measure(
      List<Trial> trials, List<String> modules, Track track, Accounts.Energy energy, int round)
      throws IOException {
    List<Candidate> candidates = new ArrayList<>();
    for (Trial trial : trials) {
      long start = System.nanoTime();
      Candidate candidate = new Candidate(trial, rig, modules, this::warn);
      compileSeconds += since(start);
      if (!candidate.timed(rig).isEmpty()) {
        try {
          candidate.executable = rig.linkVersions(candidate.versions);
        } catch (MilestoneException failure) {
          candidate.failure = failure.getMessage();
        }
      }
      candidates.add(candidate);
    }
    long start = System.nanoTime();
    Optional<List<Run>> control = track.race(candidates, regime.runs(), regime.tolerance());
    runSeconds += since(start);
    for (Candidate candidate : candidates) {
      if (candidate.failure != null) {
        failures++;
        Path kept = Evidence.keep(settings.failures(), workload, rig, candidate);
        settings
            .log()
            .accept(
                "milestone: FAILURE: a build of %s does not behave as stock's; see %s"
                    .formatted(workload.name(), kept));
      }
    }
    candidates.removeIf(candidate -> candidate.failure != null);
    if (control.isEmpty()) {
      discarded += candidates.size();
      return;
    }
    Accounts accounts = new Accounts(rig, control.get(), candidates, energy);
    List<Dossier.Entry> entries = new ArrayList<>();
    List<WholeLabel> wholes = new ArrayList<>();
    for (Candidate candidate : candidates) {
      if (candidate.executable != null && !energy.work().isEmpty()) {
        candidate.work = countWork(track, candidate.versions);
      }
      candidate
          .trial
          .recipes()
          .forEach(
              (subject, recipe) ->
                  entries.add(
                      new Dossier.Entry(
                          subject,
                          recipe,
                          round,
                          accounts.label(candidate, subject),
                          candidate.changes(rig, subject))));
      accounts.whole(workload.name(), candidate).ifPresent(wholes::add);
    }
    dossier.put(entries, wholes, round);
    labels +=
        (int)
            entries.stream().filter(entry -> !Double.isNaN(entry.label().ratios().bytes())).count();
  }

  private Map<String, Map<String, Double>> countWork(Track track, Map<String, Version> versions)
      throws IOException {
    long start = System.nanoTime();
    Map<String, byte[]> objects = new HashMap<>();
    versions.forEach(
        (name, version) ->
            rig.module(name)
                .counting(version.plan(), track.tag(name))
                .ifPresent(object -> objects.put(name, object)));
    compileSeconds += since(start);
    return track.countWork(objects);
  }

  private void warn(String text) {
    settings.log().accept("milestone: warning: " + workload.name() + ": " + text);
  }

  private static double since(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }
}
