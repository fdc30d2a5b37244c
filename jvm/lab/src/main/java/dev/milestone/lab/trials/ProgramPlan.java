package dev.milestone.lab.trials;

import dev.milestone.core.plan.Plan;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The recipes of a whole program: a plan for each job by its name. An absent job is stock. */
public record ProgramPlan(Map<String, Plan> modules) {
  public static final ProgramPlan STOCK = new ProgramPlan(Map.of());

  public ProgramPlan {
    Map<String, Plan> changed = new TreeMap<>(modules);
    changed.values().removeIf(Plan.STOCK::equals);
    modules = Collections.unmodifiableMap(changed);
  }

  public Plan of(String job) {
    return modules.getOrDefault(job, Plan.STOCK);
  }

  public ProgramPlan with(String job, Plan plan) {
    Map<String, Plan> changed = new TreeMap<>(modules);
    changed.put(job, plan);
    return new ProgramPlan(changed);
  }
}
