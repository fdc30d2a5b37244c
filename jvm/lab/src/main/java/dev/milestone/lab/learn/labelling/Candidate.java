package dev.milestone.lab.learn.labelling;

import dev.milestone.lab.learn.Subject;
import dev.milestone.lab.learn.labelling.HotModule.Version;
import dev.milestone.lab.run.SampledRuns;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A trial that has been compiled, and what its runs have shown so far. */
final class Candidate {
  final Trial trial;

  /** By module. One that was refused is absent, and so is one that the trial leaves alone. */
  final Map<String, Version> versions = new TreeMap<>();

  final List<SampledRuns.Run> runs = new ArrayList<>();

  /** Null if no hot function differs from stock's, so that there is nothing to run. */
  @Nullable Path executable;

  /** By module and function, the modelled joules of its work. Empty if they were not counted. */
  Map<String, Map<String, Double>> work = Map.of();

  /** Why its results are wrong, if they are. */
  @Nullable String failure;

  Candidate(Trial trial, Rig rig, Collection<String> modules, Consumer<String> warnings) {
    this.trial = trial;
    for (String name : modules) {
      if (trial.everywhere() != null) {
        versions.put(name, rig.module(name).everywhere(trial.everywhere()));
      } else if (!trial.in(name).isEmpty()) {
        rig.module(name)
            .mixed(trial.in(name), warnings)
            .ifPresent(version -> versions.put(name, version));
      }
    }
  }

  /** Whether the plugin would give the function other code than stock's. */
  boolean changes(Rig rig, Subject subject) {
    Version version = versions.get(subject.module());
    return version != null
        && !version.barred().contains(subject.function())
        && rig.module(subject.module()).changes(version, subject.function());
  }

  /** The functions whose time it is run for. */
  List<Subject> timed(Rig rig) {
    return trial.recipes().keySet().stream()
        .filter(subject -> subject.isHot() && changes(rig, subject))
        .toList();
  }
}
