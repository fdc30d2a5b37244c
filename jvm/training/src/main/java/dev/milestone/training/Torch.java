package dev.milestone.training;

import ai.djl.engine.Engine;
import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDManager;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.system.UserCache;
import java.nio.file.Files;
import java.nio.file.Path;

/** Starts DJL's PyTorch engine. Nothing else may touch a DJL class first. */
public final class Torch {
  private Torch() {}

  /** Returns the manager that owns a training run's arrays. */
  public static NDManager start(long seed) {
    // Without these DJL probes a cloud metadata address, sends telemetry and downloads libraries.
    System.setProperty("OPT_OUT_TRACKING", "true");
    System.setProperty("ai.djl.offline", "true");
    // The matrices are small, and one thread adds them up in the same order every time.
    System.setProperty("ai.djl.pytorch.num_threads", "1");
    System.setProperty("ai.djl.pytorch.num_interop_threads", "1");
    // With no home DJL would load its libraries from /tmp/.djl.ai, which any user can fill.
    if (System.getenv().getOrDefault("DJL_CACHE_DIR", "").isEmpty()
        && !Files.isWritable(Path.of(System.getProperty("user.home")))) {
      System.setProperty("ENGINE_CACHE_DIR", UserCache.folder().resolve("djl.ai").toString());
    }
    return Started.manager(seed);
  }

  public static String version() {
    return Started.version();
  }

  /** A class of its own, so that verifying Torch loads nothing of DJL's. */
  private static final class Started {
    static NDManager manager(long seed) {
      try {
        Engine engine = Engine.getEngine("PyTorch");
        engine.setRandomSeed(Long.hashCode(seed));
        return engine.newBaseManager();
      } catch (EngineException failure) {
        throw new MilestoneException(
            "cannot start PyTorch ("
                + failure.getCause()
                + "); it unpacks its libraries into ~/.djl.ai, so"
                + " set DJL_CACHE_DIR to a writable folder with 600 MB free",
            failure);
      }
    }

    static String version() {
      return "DJL "
          + Engine.getDjlVersion()
          + ", PyTorch "
          + Engine.getEngine("PyTorch").getVersion();
    }
  }
}
