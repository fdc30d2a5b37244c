package dev.milestone.plugin;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.host.CandidateFault;
import dev.milestone.core.host.Decision;
import dev.milestone.core.host.Host;
import dev.milestone.core.plan.Plan;
import dev.milestone.llvm.host.Fingerprints;
import dev.milestone.llvm.host.ThisCompiler;

/** The one method that libmilestone.so calls. */
public final class PluginEntry {
  private PluginEntry() {}

  /** Called once per module. What the user can mend is an error; any other fault gives stock. */
  public static byte[] decide(long hostAddress, long moduleAddress, byte[] description) {
    Host host = new ThisCompiler(hostAddress, moduleAddress, description);
    Decision decision = new Decision();
    Plan plan = Plan.STOCK;
    try {
      plan = new PlanChooser(host, new Fingerprints(moduleAddress), decision).choose();
    } catch (MilestoneException failure) {
      decision.fail(String.valueOf(failure.getMessage()));
    } catch (CandidateFault fault) {
      decision.warn(fellBack(host, "a candidate " + fault.getMessage()));
    } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError failure) {
      decision.warn(fellBack(host, "internal failure (" + failure + ")"));
    }
    return decision.carryOut(host.lower(plan));
  }

  private static String fellBack(Host host, String cause) {
    return host.facts().source() + ": " + cause + "; compiled as stock";
  }
}
