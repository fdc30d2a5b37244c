package dev.milestone.llvm.host;

import dev.milestone.core.host.Code;
import dev.milestone.core.recording.Digest;
import dev.milestone.core.wire.WireReader;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The digests of a module in this process, computed when first asked for. */
public final class Fingerprints implements Code {
  private final long module;
  private @Nullable String whole;
  private @Nullable Map<String, String> functions;

  public Fingerprints(long module) {
    this.module = module;
  }

  @Override
  public String module() {
    if (whole == null) {
      whole = Digest.hex(exact(module));
    }
    return whole;
  }

  @Override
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
