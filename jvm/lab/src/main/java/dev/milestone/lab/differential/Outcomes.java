package dev.milestone.lab.differential;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.ScalarActions;
import dev.milestone.core.plan.Sites;
import dev.milestone.core.plan.Subsequences;
import dev.milestone.lab.corpus.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a campaign has done and found. A pair is a program and an object that differs from stock's
 * and from every other of that program, linked and run. Safe to use from several threads.
 */
public final class Outcomes {
  /** A finding, with the program that showed it and the folder that keeps it. */
  public record Case(String program, Finding finding, String folder) {}

  /** A case, as programs read it. One that does not fail is a note. */
  public record Found(
      String program, Finding.Kind kind, boolean fails, String cause, String folder) {}

  /** The figures so far, with the seed and the program that go on from them. */
  public record Figures(
      long seed,
      int next,
      int pairs,
      long failures,
      int leftOut,
      Map<String, Integer> programs,
      Map<String, Integer> compiles,
      Map<String, Integer> actions,
      List<Found> findings) {}

  private final Map<String, Integer> programs = new TreeMap<>();
  private final Map<String, Integer> settings = new TreeMap<>();
  private final Map<String, Integer> actions = new TreeMap<>();
  private final List<Case> cases = new ArrayList<>();
  private int randomPairs;
  private int pluginPairs;
  private int leftOut;
  private int repeated;
  private int emitted;

  Outcomes(boolean forSpeed) {
    if (forSpeed) {
      Stream.concat(LoopActions.all().stream(), ScalarActions.all().stream())
          .forEach(action -> actions.put(action.name(), 0));
      LoopActions.hints().forEach(hint -> actions.put(kindOf(Sites.onLoop(hint, 1)), 0));
      return;
    }
    Stream.of(Catalogue.moduleActions(), Subsequences.actions(), Catalogue.functionActions())
        .flatMap(List::stream)
        .forEach(action -> actions.put(action.name(), 0));
    actions.put(Catalogue.NO_STOCK_PASSES, 0);
    Sites.loopActions().forEach(verb -> actions.put(kindOf(Sites.onLoop(verb, 1)), 0));
    Stream.of(true, false)
        .forEach(inline -> actions.put(kindOf(Sites.inlining("f", 1, inline)), 0));
  }

  /** Actions on sites are counted by their verb, as in no-lsr@loop and inline@call. */
  private static String kindOf(String name) {
    Action action = Catalogue.action(name);
    return action.hasSite()
        ? Sites.verbOf(name) + (action.kind() == Action.Kind.INLINING ? "@call" : "@loop")
        : name;
  }

  public synchronized int pairs() {
    return randomPairs + pluginPairs;
  }

  public synchronized List<Case> cases() {
    return List.copyOf(cases);
  }

  public synchronized long failures() {
    return cases.stream().filter(each -> each.finding().kind().fails()).count();
  }

  synchronized void admitted(Unit unit) {
    programs.merge(unit.project() + "@" + unit.target(), 1, Integer::sum);
  }

  synchronized void leftOut() {
    leftOut++;
  }

  synchronized void randomPair(Plan plan) {
    randomPairs++;
    PlanReduction.actionsOf(plan).stream()
        .map(Outcomes::kindOf)
        .distinct()
        .forEach(action -> actions.merge(action, 1, Integer::sum));
  }

  synchronized void pluginRun(String setting, boolean isPair) {
    pluginPairs += isPair ? 1 : 0;
    settings.merge(setting, 1, Integer::sum);
  }

  synchronized void repeated() {
    repeated++;
  }

  synchronized void emitted() {
    emitted++;
  }

  synchronized void found(Case found) {
    cases.add(found);
  }

  public synchronized Figures figures(long seed, int next) {
    List<Found> findings = new ArrayList<>();
    for (Case each : cases) {
      Finding.Kind kind = each.finding().kind();
      findings.add(
          new Found(each.program(), kind, kind.fails(), each.finding().cause(), each.folder()));
    }
    return new Figures(
        seed,
        next,
        pairs(),
        failures(),
        leftOut,
        new TreeMap<>(programs),
        new TreeMap<>(settings),
        new TreeMap<>(actions),
        findings);
  }

  /** For each action, how many pairs had it in their plan. */
  public synchronized String actionCounts() {
    return lines(actions);
  }

  @Override
  public synchronized String toString() {
    StringBuilder text = new StringBuilder();
    text.append(
        "%d pairs: %d under random plans, %d under the plugin's choice\n"
            .formatted(pairs(), randomPairs, pluginPairs));
    text.append(
        "%d plans built twice, %d emitted by the real compile\n".formatted(repeated, emitted));
    text.append("Programs (%d more left out, as stock fails them):\n".formatted(leftOut));
    text.append(lines(programs)).append("Compiles with the plugin:\n").append(lines(settings));
    Map.Entry<String, Integer> rarest =
        actions.entrySet().stream().min(Map.Entry.comparingByValue()).orElseThrow();
    text.append(
        "%d actions; the rarest, %s, was in %d pairs\n"
            .formatted(actions.size(), rarest.getKey(), rarest.getValue()));
    Map<String, List<Case>> byCause = new TreeMap<>();
    cases.stream()
        .sorted(Comparator.comparing(Case::program))
        .forEach(c -> byCause.computeIfAbsent(c.finding().cause(), x -> new ArrayList<>()).add(c));
    byCause.forEach(
        (cause, group) -> {
          text.append(group.get(0).finding().kind().fails() ? "Failure: " : "Note: ");
          text.append(cause).append('\n');
          group.forEach(each -> text.append("  " + each.program() + ": " + each.folder() + "\n"));
        });
    return text.append("Failures: ").append(failures()).append('\n').toString();
  }

  private static String lines(Map<String, Integer> counts) {
    return counts.entrySet().stream()
        .map(count -> "%7d %s\n".formatted(count.getValue(), count.getKey()))
        .collect(Collectors.joining());
  }
}
