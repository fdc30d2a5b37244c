package dev.milestone.lab.learn.labelling;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.learn.Dossier;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Subject;
import dev.milestone.lab.learn.workloads.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Compiles a workload again for the graphs and states that its labels lack. Nothing is run. */
final class Restoration {
  private Restoration() {}

  /** The subjects whose stock code is no longer that which their labels are ratios to. */
  static List<Subject> stale(Dossier dossier, Rig rig) {
    return dossier.subjects().stream()
        .filter(
            subject ->
                !rig.has(subject.module())
                    || !rig.module(subject.module())
                        .stock()
                        .code()
                        .digest(subject.function())
                        .equals(subject.code()))
        .toList();
  }

  /** Stores the graphs, and the states of the input and of stock. */
  static void describe(Dossier dossier, Rig rig) {
    for (String name : dossier.subjects().stream().map(Subject::module).distinct().toList()) {
      HotModule module = rig.module(name);
      dossier.describe(
          name, module.baseline().graph(), module.stock().insight().states(), module.inputStates());
    }
    if (!dossier.isDescribed()) {
      throw new MilestoneException("the features of its functions cannot be taken; leave it out");
    }
  }

  /**
   * Stores the state of each changed candidate that lacks one, or lacks IR2Vec in it. A stored
   * state stays if its recipe now gives other code, since the label is of the old.
   */
  static void candidates(Workload workload, Dossier dossier, Rig rig, Consumer<String> warnings) {
    Map<Subject, Map<Recipe, Dossier.Entry>> lacking = new LinkedHashMap<>();
    Map<Recipe, Trial> uniform = new LinkedHashMap<>();
    Map<Subject, List<Recipe>> mixed = new LinkedHashMap<>();
    for (Subject subject : dossier.subjects()) {
      for (Dossier.Entry entry : dossier.entries(subject)) {
        FunctionState state = entry.label().candidate();
        if (entry.changed() && (state == null || (state.ir2vec() == null && subject.isHot()))) {
          lacking.computeIfAbsent(subject, none -> new HashMap<>()).put(entry.recipe(), entry);
          if (Syllabus.isUniform(workload, entry.recipe())) {
            uniform
                .computeIfAbsent(entry.recipe(), Trial::uniform)
                .recipes()
                .put(subject, entry.recipe());
          } else {
            mixed.computeIfAbsent(subject, none -> new ArrayList<>()).add(entry.recipe());
          }
        }
      }
    }
    for (Trial trial :
        Stream.concat(uniform.values().stream(), Trial.mixing(mixed).stream()).toList()) {
      Map<String, Map<String, FunctionState>> modules = new HashMap<>();
      trial
          .recipes()
          .forEach(
              (subject, recipe) -> {
                FunctionState state =
                    modules
                        .computeIfAbsent(
                            subject.module(), name -> states(trial, name, rig, warnings))
                        .get(subject.function());
                Dossier.Entry old =
                    Objects.requireNonNull(lacking.getOrDefault(subject, Map.of()).get(recipe));
                FunctionState stored = old.label().candidate();
                // A function that the recipe inlines away has no state.
                if (state != null && (stored == null || stored.work() == state.work())) {
                  Label label =
                      new Label(
                          old.label().ratios(),
                          old.label().timeError(),
                          state,
                          old.label().cycles());
                  dossier.put(new Dossier.Entry(subject, recipe, old.round(), label, true));
                }
              });
    }
  }

  private static Map<String, FunctionState> states(
      Trial trial, String module, Rig rig, Consumer<String> warnings) {
    Recipe everywhere = trial.everywhere();
    Map<String, FunctionState> states =
        everywhere == null
            ? rig.module(module).states(trial.in(module))
            : rig.module(module).everywhere(everywhere).insight().states();
    if (states.isEmpty()) {
      warnings.accept(module + ": the compiler failed under " + new TreeMap<>(trial.in(module)));
    }
    return states;
  }
}
