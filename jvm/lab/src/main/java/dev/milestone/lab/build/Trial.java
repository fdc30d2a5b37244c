package dev.milestone.lab.build;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.PlanFile;
import dev.milestone.core.recording.RecordedModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One build that is not stock's: its orders, what it changes, and the proof that it took effect.
 *
 * @param entries those that the plugin must carry out
 */
record Trial(Orders orders, Products.Reach reach, List<RecordedModule> entries) {
  /** Hands each variant's object to its step, or, where that cannot be done, its plan. */
  static Trial of(
      Map<Job, Variant> variants, Jobs jobs, Products products, Orders orders, boolean fullLto)
      throws IOException {
    Map<Step, Map<Tool, Path>> objects = new HashMap<>();
    Set<Step> replaying = new HashSet<>();
    Set<Step> changed = new LinkedHashSet<>(fullLto ? products.steps().bitcode() : List.of());
    for (Job job : variants.keySet()) {
      for (Jobs.Site site : jobs.sitesOf(job)) {
        changed.addAll(products.steps().withTwins(site.step()));
        if (site.compile() == null
            || !site.step().takesObjects()
            || site.compile().has("-split-dwarf-output")) {
          replaying.add(site.step());
        }
        if (site.carrier() != null) {
          // Ninja trusts its log over the date of a link that has by-products, but not of an
          // object.
          changed.add(site.carrier());
        }
      }
    }
    List<RecordedModule> entries = new ArrayList<>();
    for (Map.Entry<Job, Variant> each : variants.entrySet()) {
      List<Jobs.Site> sites = jobs.sitesOf(each.getKey());
      if (sites.stream().anyMatch(site -> replaying.contains(site.step()))) {
        entries.add(each.getValue().entry(new Anchor(orders.folder().toFile())));
      }
      for (Jobs.Site site : sites) {
        if (!replaying.contains(site.step())) {
          Path object =
              Files.write(
                  orders.folder().resolve(Stamp.digest(each.getKey().name()) + ".o"),
                  each.getValue().object());
          Staleness.dateAsTrial(object);
          objects.computeIfAbsent(site.step(), step -> new HashMap<>()).put(site.compile(), object);
        }
      }
    }
    if (!entries.isEmpty()) {
      new PlanFile(entries, true, fullLto, orders.toolchain().inPlans())
          .write(orders.plan().toFile());
    }
    Products.Reach reach = products.reach(changed);
    for (Step step : reach.steps()) {
      orders.give(
          step,
          new Orders.Order(objects.getOrDefault(step, Map.of()), replaying.contains(step), true));
    }
    return new Trial(orders, reach, entries);
  }

  /** Compiles everything with the plugin. */
  static Trial of(PlanFile plan, Products products, Orders orders) throws IOException {
    for (Step step : products.steps().all()) {
      orders.give(step, new Orders.Order(Map.of(), true, true));
    }
    List<Step> steps =
        products.steps().all().stream()
            .filter(step -> step.isLink() || !step.compiles().isEmpty())
            .toList();
    return new Trial(orders, products.reach(steps), plan.entries());
  }

  /** Whether the build took all the trial's objects, and then left out a link. */
  boolean lacksOnlyLinks() {
    List<Step> missing = reach.steps().stream().filter(step -> !orders.hasReceipt(step)).toList();
    return !missing.isEmpty()
        && missing.stream().allMatch(step -> step.isLink() && step.compiles().isEmpty());
  }

  /** A build that succeeded without these would pass off another program as the trial's. */
  void requireReceipts(String command) throws IOException {
    for (Step step : reach.steps()) {
      if (!orders.hasReceipt(step)) {
        throw new MilestoneException(
            ("the plan was not applied: `%s` did not ask our compiler for %s as it did the first time."
                    + " The likely cause is a cache that serves it; turn that off. Other causes are a"
                    + " rule that does not compare the file's date with its sources', and flags that"
                    + " differ from build to build")
                .formatted(command, step.output()));
      }
    }
  }

  /** The source of an entry that the plugin did not carry out as it was measured, if any. */
  Optional<String> unreplayed() throws IOException {
    List<RecordedModule> replayed = entries.isEmpty() ? List.of() : orders.replayed();
    return entries.stream()
        .filter(
            entry ->
                replayed.stream()
                    .noneMatch(
                        other ->
                            other.origin().name().equals(entry.origin().name())
                                && other.plan().equals(entry.plan())))
        .map(entry -> entry.origin().source())
        .findFirst();
  }
}
