package dev.milestone.llvm.host;

import dev.milestone.core.recording.Digest;
import dev.milestone.core.wire.WireReader;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The digests that native/Fingerprint.h defines, of the module before any optimisation. */
public final class Fingerprints {
  private final long module;
  private @Nullable String whole;
  private @Nullable Map<String, String> functions;

  public Fingerprints(long module) {
    this.module = module;
  }

  /** Changes with anything in the module that can change its code or data. */
  public String module() {
    if (whole == null) {
      whole = Digest.hex(exact(module));
    }
    return whole;
  }

  /** For each definition by name, a digest that only an edit of that function changes. */
  public Map<String, String> functions() {
    if (functions == null) {
      functions = new HashMap<>();
      WireReader wire = new WireReader(lasting(module));
      for (int left = wire.count(); left > 0; left--) {
        functions.put(wire.text(), Digest.hex(wire.number()));
      }
    }
    return functions;
  }

  private static native long exact(long module);

  private static native byte[] lasting(long module);
}
