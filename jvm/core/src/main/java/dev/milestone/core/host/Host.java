package dev.milestone.core.host;

import dev.milestone.core.features.FunctionState;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.wire.WireWriter;
import java.util.Map;

/** A compile that is stopped before its first optimisation, and can try plans on copies. */
public interface Host {
  HostFacts facts();

  Outline outline();

  /**
   * Optimises a copy of the module and generates its object, exactly as the compile would.
   *
   * @param steps from {@link #lower}
   * @throws CandidateFault if LLVM crashed or hung; try nothing more after that
   */
  Attempt attempt(byte[] steps, Views views);

  default Attempt attempt(byte[] steps, boolean withGraph) {
    return attempt(steps, new Views(withGraph, false, false));
  }

  /** Each function's state before any optimisation, by name. */
  default Map<String, FunctionState> inputStates() {
    return states(new byte[0], false);
  }

  /**
   * Each function's state under a plan, for less than an attempt costs: no code is generated. Empty
   * if LLVM refuses the plan.
   *
   * @param steps from {@link #lower}; with none at all, the states before any optimisation
   * @throws CandidateFault as {@link #attempt} does
   */
  Map<String, FunctionState> states(byte[] steps, boolean withIr2Vec);

  /** What lies under every plan that this host lowers. */
  default Base base() {
    return Base.NONE;
  }

  /** 2 if stock is -Oz, 1 if it is -Os, else 0. In opt and lld, the attributes say which. */
  default int sizeLevel() {
    return facts().isClang() ? facts().sizeLevel() : outline().sizeLevel();
  }

  /** The plan in the form that native/Plan.cpp reads, with the stock pipeline that it alters. */
  default byte[] lower(Plan plan) {
    return lower(plan, false, false);
  }

  /**
   * The same for an attempt that is part of a long search.
   *
   * @param reuses whether a function that an earlier such attempt measured may go without code
   * @param listsCallSites whether the measurement is to hold the inliner's decisions
   */
  default byte[] lower(Plan plan, boolean reuses, boolean listsCallSites) {
    return lower(plan, reuses, listsCallSites ? 1 : 0);
  }

  /** The same for an attempt whose measurement is to hold each call site with its features. */
  default byte[] lowerDescribingCallSites(Plan plan) {
    return lower(plan, false, 2);
  }

  /** What the others come to. Call sites are listed from 1, and with their features at 2. */
  default byte[] lower(Plan plan, boolean reuses, int listing) {
    WireWriter wire = new WireWriter();
    wire.text(facts().isClang() ? "" : "default<O" + "3sz".charAt(sizeLevel()) + ">");
    wire.text(facts().profile() == HostFacts.Profile.COUNTS ? "PGOInstrumentationUse" : "");
    plan.write(wire.flag(reuses).number(listing));
    return wire.toBytes();
  }
}
