package dev.milestone.llvm.ir;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import java.nio.file.Path;

/**
 * Loads JavaCPP's glue and binds it to the one libLLVM of the process: the host compiler's, or else
 * the system's. JavaCPP's own loader stays off, since it would unpack a second LLVM into a cache.
 */
public final class LlvmLibraries {
  /** Where Debian keeps libLTO and libRemarks, which the glue links but the loader cannot find. */
  private static final String LLVM_FOLDER = "/usr/lib/llvm-19/lib/";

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
    load(LLVM_FOLDER + "libLTO.so.19.1", "install the package llvm-19-linker-tools");
    load(LLVM_FOLDER + "libRemarks.so.19.1", "install the package llvm-19-dev");
    Path glue = Installation.current().nativeLibraries().toAbsolutePath();
    load(glue + "/libjnijavacpp.so", "build or install Milestone again");
    load(glue + "/libjniLLVM.so", "build or install Milestone again");
    loaded = true;
  }

  /** For a process that is no compiler, and so has no plugin to load the engine. */
  public static void loadEngine() {
    load();
    load(
        Installation.current().engine().toAbsolutePath().toString(),
        "build or install Milestone again");
  }

  private static void load(String library, String wayOut) {
    try {
      System.load(library);
    } catch (UnsatisfiedLinkError failure) {
      throw new MilestoneException(
          "cannot load " + library + " (" + failure.getMessage() + "); " + wayOut, failure);
    }
  }
}
