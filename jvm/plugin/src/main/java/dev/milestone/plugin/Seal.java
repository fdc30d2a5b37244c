package dev.milestone.plugin;

import dev.milestone.core.host.Host;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.recording.CompileFlags;
import dev.milestone.core.recording.Digest;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.core.recording.RecordedModule.Measured;
import dev.milestone.llvm.host.Fingerprints;

/**
 * Ties a measurement to all that it depends on: the module, the flags, the stack limit and the
 * steps of the plan. Only while none of them changed may a plan be replayed unmeasured.
 */
record Seal(Host host, Fingerprints code, CompileFlags flags, Options options) {
  Measured of(Plan plan, long bytes, long stockBytes) {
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

  boolean holds(RecordedModule entry) {
    Measured measured = entry.measured();
    return measured != null
        && !flags.isOpaque()
        && of(entry.plan(), measured.bytes(), measured.stockBytes()).seal().equals(measured.seal());
  }
}
