package dev.milestone.llvm.ir;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import java.nio.file.Path;

/**
 * Loads JavaCPP's glue and binds it to the one libLLVM of the process: the host compiler's, or else
 * the system's. JavaCPP's own loader stays off, since it would unpack a second LLVM into a cache.
 */
public final class LlvmLibraries {
  private static boolean loaded;

  private LlvmLibraries() {}

  /** Must run before any JavaCPP class is initialised. Later calls do nothing. */
  public static synchronized void load() {
    if (loaded) {
      return;
    }
    System.setProperty("org.bytedeco.javacpp.loadLibraries", "false");
    System.setProperty("org.bytedeco.javacpp.noPointerGC", "true");
    // Otherwise every allocation reads the process's size, and fails in a large compiler.
    System.setProperty("org.bytedeco.javacpp.maxBytes", "0");
    System.setProperty("org.bytedeco.javacpp.maxPhysicalBytes", "0");
    Path glue = Installation.current().nativeLibraries().toAbsolutePath();
    load(glue + "/libjnijavacpp.so");
    load(glue + "/libjniLLVM.so");
    loaded = true;
  }

  /** For a process that is no compiler, and so has no plugin to load the engine. */
  public static void loadEngine() {
    load();
    load(Installation.current().engine().toAbsolutePath().toString());
  }

  private static void load(String library) {
    try {
      System.load(library);
    } catch (UnsatisfiedLinkError failure) {
      throw new MilestoneException(
          "cannot load "
              + library
              + " ("
              + failure.getMessage()
              + "); build or install Milestone again",
          failure);
    }
  }
}
