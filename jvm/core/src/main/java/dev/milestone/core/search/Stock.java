package dev.milestone.core.search;

import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.Views;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.measure.Reference;
import dev.milestone.core.measure.StackAllowance;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import java.util.Set;

/** Stock's object with its graph, and the limits that it sets for candidates. */
record Stock(
    Attempt.Measured attempt,
    Reference reference,
    StackAllowance allowance,
    boolean isBareMetal,
    Held held) {
  /** Takes one evaluation. Under an operating system the stack may grow by {@code hosted}. */
  static Stock measure(Host host, Options options, StackAllowance hosted) throws Unmeasurable {
    return measure(host, options, hosted, Views.NONE);
  }

  /** The same with more views. The graph is always taken. */
  static Stock measure(Host host, Options options, StackAllowance hosted, Views views)
      throws Unmeasurable {
    boolean isBareMetal = host.facts().isBareMetal();
    StackAllowance allowance =
        options.maxStack() != null
            ? StackAllowance.ofRatio(options.maxStack())
            : isBareMetal ? StackAllowance.BARE_METAL : hosted;
    Attempt attempt =
        host.attempt(
            host.lower(Plan.STOCK),
            new Views(true, views.states(), views.cycles(), views.ir2vec()));
    if (attempt instanceof Attempt.Refused refused) {
      throw new Unmeasurable("stock gives no object to measure: " + refused.reason());
    }
    Attempt.Measured measured = (Attempt.Measured) attempt;
    Measurement object = measured.measurement();
    Held held = new Held(host, object);
    Reference reference =
        new Reference(object, allowance, Set.of(), held.names, host.base().stock());
    if (!reference.isComplete()) {
      throw new Unmeasurable("the call graph is too large for its stack to be checked");
    }
    return new Stock(measured, reference, allowance, isBareMetal, held);
  }

  /** The limits for a candidate that may call library functions which stock expands in place. */
  Reference lenientWith(Measurement candidate) {
    return reference.allowing(libraryOf(candidate));
  }

  Set<String> libraryOf(Measurement candidate) {
    return isBareMetal ? Set.of() : StandardLibrary.among(candidate.imports());
  }
}
