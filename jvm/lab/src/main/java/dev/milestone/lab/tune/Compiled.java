package dev.milestone.lab.tune;

import dev.milestone.core.measure.Measurement;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.Digest;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.lab.build.Variant;

/** One job's object, and the plan that gives it: what was asked for, less what broke a limit. */
public final class Compiled implements Variant {
  private final TunedJob job;
  private final Plan plan;
  private final Measurement measurement;
  private final byte[] object;
  private final String digest;

  Compiled(TunedJob job, Plan plan, Measurement measurement, byte[] object) {
    this(job, plan, measurement, object, object);
  }

  /** Objects count as equal if they are in {@code code}, which leaves out what cannot run. */
  Compiled(TunedJob job, Plan plan, Measurement measurement, byte[] object, byte[] code) {
    this.job = job;
    this.plan = plan;
    this.measurement = measurement;
    this.object = object;
    digest = Digest.of(code);
  }

  Plan plan() {
    return plan;
  }

  public boolean isStock() {
    return plan.equals(Plan.STOCK);
  }

  Measurement measurement() {
    return measurement;
  }

  @Override
  public String digest() {
    return digest;
  }

  @Override
  public byte[] object() {
    return object;
  }

  @Override
  public RecordedModule entry(Anchor anchor) {
    return job.entry(anchor, plan, measurement.bytes());
  }
}
