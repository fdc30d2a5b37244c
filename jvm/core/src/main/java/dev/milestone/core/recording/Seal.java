package dev.milestone.core.recording;

import dev.milestone.core.goal.Objective;
import dev.milestone.core.host.Code;
import dev.milestone.core.host.Host;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.recording.RecordedModule.Measured;

/**
 * Ties a measurement to all that it depends on: the module, the flags, the stack limit and the
 * steps of the plan. Only while none of them changed may a plan be replayed unmeasured.
 */
public record Seal(Host host, Code code, CompileFlags flags, Options options) {
  /** The entry for a plan that was just measured. */
  public RecordedModule entry(
      Origin origin, Objective objective, Plan plan, long bytes, long stockBytes) {
    return RecordedModule.of(
        origin, objective, of(plan, bytes, stockBytes), plan, code.functions());
  }

  private Measured of(Plan plan, long bytes, long stockBytes) {
    String sealed =
        String.join(
            "\n",
            code.module(),
            flags.measuredUnder(),
            String.valueOf(options.maxStack()),
            Digest.of(host.lower(plan)),
            bytes + " " + stockBytes);
    return new Measured(bytes, stockBytes, Digest.of(sealed));
  }

  public boolean holds(RecordedModule entry) {
    Measured measured = entry.measured();
    return measured != null
        && !flags.isOpaque()
        && of(entry.plan(), measured.bytes(), measured.stockBytes()).seal().equals(measured.seal());
  }
}
