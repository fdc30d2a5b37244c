package dev.milestone.core.search;

import dev.milestone.core.host.Host;
import dev.milestone.core.host.Outline;
import java.util.Optional;

/** Settles what must be compiled as stock, before any search or model is asked. */
public final class StockRule {
  /** The reason for IR that was emitted without optimisation in mind. */
  public static final String ALL_OPTNONE = "every function is optnone";

  private StockRule() {}

  /** Why this compile takes no recipe, whatever the objective. */
  public static Optional<String> reason(Host host) {
    Optional<String> reason = host.facts().reasonForStock();
    if (reason.isPresent()) {
      return reason;
    }
    Outline outline = host.outline();
    if (outline.functions().isEmpty()) {
      return Optional.of("the module defines no function");
    }
    if (outline.count(Outline.OPTNONE) == outline.functions().size()) {
      return Optional.of(ALL_OPTNONE);
    }
    if (outline.count(Outline.SANITIZED) > 0) {
      return Optional.of("the build is instrumented");
    }
    return Optional.empty();
  }
}
