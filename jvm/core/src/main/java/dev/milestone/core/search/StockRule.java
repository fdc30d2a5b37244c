package dev.milestone.core.search;

import dev.milestone.core.host.Host;
import dev.milestone.core.host.Outline;
import dev.milestone.core.options.Options;
import java.util.Optional;

/** Settles what must be compiled as stock, before any search or model is asked. */
public final class StockRule {
  /** The reason for IR that was emitted without optimisation in mind. */
  public static final String ALL_OPTNONE = "every function is optnone";

  private static final String ONLY_SIZE =
      "a compile optimises for size only; use -Oz, -Os or objective=size, or `milestone tune`";

  private StockRule() {}

  /** Why this compile is not searched, if so. */
  public static Optional<String> reason(Host host, Options options) {
    // Clang's level settles the objective without a look at the IR, which is the slow part.
    if (host.facts().isClang() && !wantsSize(host, options)) {
      return Optional.of(ONLY_SIZE);
    }
    Optional<String> reason = reasonUnderAnyPlan(host);
    return reason.isPresent() || wantsSize(host, options) ? reason : Optional.of(ONLY_SIZE);
  }

  /** Why this compile takes no recipe, whatever the objective. */
  public static Optional<String> reasonUnderAnyPlan(Host host) {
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

  private static boolean wantsSize(Host host, Options options) {
    return options.objective() == null ? host.sizeLevel() > 0 : options.objective().isSize();
  }
}
