package dev.milestone.core.search;

import dev.milestone.core.features.FunctionState;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Base;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.HostFacts;
import dev.milestone.core.host.Outline;
import dev.milestone.core.host.Views;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import java.util.Map;

/**
 * A compile with a base under every plan, so that any search can go on from what annotations
 * settled.
 *
 * @param isPart whether the search is for some functions only, and may give the module no recipe
 */
record Overlaid(Host compile, Base base, Outline outline, boolean isPart) implements Host {
  @Override
  public HostFacts facts() {
    return compile.facts();
  }

  @Override
  public int sizeLevel() {
    return compile.sizeLevel();
  }

  @Override
  public Attempt attempt(byte[] steps, Views views) {
    return compile.attempt(steps, views);
  }

  @Override
  public Map<String, FunctionState> states(byte[] steps, boolean withIr2Vec) {
    return compile.states(steps, withIr2Vec);
  }

  @Override
  public byte[] lower(Plan plan, boolean reuses, int listing) {
    Plan own = isPart ? new Plan(Recipe.STOCK, plan.functions()) : plan;
    return compile.lower(base.under(own), reuses, listing);
  }
}
