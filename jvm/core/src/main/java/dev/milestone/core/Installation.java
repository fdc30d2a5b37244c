package dev.milestone.core;

import java.nio.file.Path;

/** Where the parts of an installed tree lie, given the folder that holds bin/ and lib/. */
public record Installation(Path home) {
  /** The tree that this process runs from. The launcher and the plugin both name it. */
  public static Installation current() {
    String home = System.getProperty("milestone.home");
    if (home == null) {
      throw new MilestoneException(
          "the system property milestone.home is not set; set it to the folder that holds"
              + " lib/libmilestone.so");
    }
    return new Installation(Path.of(home));
  }

  /** The plugin that users load. */
  public Path plugin() {
    return home.resolve("lib/libmilestone.so");
  }

  /** The plugin through which the lab drives a compile. */
  public Path labPlugin() {
    return home.resolve("lib/milestone/libmilestone-lab.so");
  }

  /** The C++ that both plugins load. */
  public Path engine() {
    return home.resolve("lib/milestone/libmilestone-engine.so");
  }

  /** The JNI libraries of JavaCPP and ONNX Runtime. */
  public Path nativeLibraries() {
    return home.resolve("lib/milestone/native");
  }

  /** The shipped models. */
  public Path models() {
    return home.resolve("lib/milestone/models");
  }

  /** The manifest of the default corpus. */
  public Path corpusManifest() {
    return home.resolve("share/milestone/corpus/manifest.json");
  }
}
