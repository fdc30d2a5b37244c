package dev.milestone.core;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import org.jspecify.annotations.Nullable;

/** Where the parts of an installed tree lie, given the folder that holds bin/ and lib/. */
public record Installation(Path home) {
  /** The major version of LLVM that the plugin is built for. */
  public static final int LLVM = 19;

  private static final String CORPUS_MANIFEST = "share/milestone/corpus/manifest.json";

  /** The tree that this process runs from. Unless a property names it, it holds this jar. */
  public static Installation current() {
    String home = System.getProperty("milestone.home");
    return home == null ? aroundThisJar() : new Installation(Path.of(home));
  }

  private static Installation aroundThisJar() {
    CodeSource jar = Installation.class.getProtectionDomain().getCodeSource();
    if (jar != null && jar.getLocation().getProtocol().equals("file")) {
      Path folder = Path.of(URI.create(jar.getLocation().toString())).getParent();
      if (folder != null && folder.endsWith("lib/milestone/jars")) {
        return new Installation(folder.resolve("../../..").normalize());
      }
    }
    throw new MilestoneException(
        "Milestone's jars are not where they were installed; use them there, or set the system"
            + " property milestone.home to the folder that holds lib/libmilestone.so");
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

  /** The folder that a user named, or else the shipped models. */
  public static Path modelsOr(@Nullable Path own) {
    return own == null ? current().models() : own;
  }

  /**
   * Holds {@code milestone.sha256} and, if that package is installed, {@code
   * milestone-training.sha256}: each package's files as sha256sum lists them, relative to home.
   */
  public Path contents() {
    return home.resolve("lib/milestone/contents");
  }

  /** The manifest of the default corpus, which comes with the training package. */
  public Path corpusManifest() {
    requireTraining("the corpus");
    return home.resolve(CORPUS_MANIFEST);
  }

  /** Whether the package with PyTorch, the corpus and share/milestone/extras is installed. */
  public boolean hasTraining() {
    return Files.exists(home.resolve(CORPUS_MANIFEST));
  }

  /** Refuses to go on without the training package, of which {@code part} is needed. */
  public void requireTraining(String part) {
    if (!hasTraining()) {
      throw new MilestoneException(
          part
              + " comes with the package milestone-training, which is not installed in "
              + home
              + "; install its .deb, or unpack its tarball where you unpacked Milestone's");
    }
  }
}
