package dev.milestone.core.host;

import dev.milestone.core.features.Insight;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.wire.WireReader;
import org.jspecify.annotations.Nullable;

/** What came of trying a plan. */
public sealed interface Attempt {
  /** LLVM reported an error, as it would in the real compile. */
  record Refused(String reason) implements Attempt {}

  /** An object came out. The graph is there if it was asked for. */
  @SuppressWarnings("ArrayRecordComponent") // The lab passes the bytes on without reading them.
  record Measured(byte[] encoded, @Nullable Cdfg graph, Insight insight) implements Attempt {
    public Measurement measurement() {
      return Measurement.read(new WireReader(encoded));
    }
  }
}
