package dev.milestone.core.recording;

import java.io.File;
import java.io.IOException;

/** Writes paths so that they stay the same when a checkout moves with its plan inside. */
public final class Anchor {
  private final File folder;
  private final File workingFolder;

  /** Takes the folder that holds the plan's files. */
  public Anchor(File folder) {
    this(resolved(folder), new File("").getAbsoluteFile());
  }

  private Anchor(File folder, File workingFolder) {
    this.folder = folder;
    this.workingFolder = workingFolder;
  }

  /** The same, for the relative paths of a compile that ran in another folder than this process. */
  public Anchor seenFrom(File other) {
    return new Anchor(folder, other);
  }

  private File absolute(String path) {
    return path.startsWith("/") ? new File(path) : new File(workingFolder, path);
  }

  /** A file's path from the deepest folder that holds both it and the plan. */
  public String file(String path) {
    File file = absolute(path);
    File parent = file.getParentFile();
    return parent == null ? file.getName() : folder(parent.getPath()) + file.getName();
  }

  /** As {@link #file}; empty, or ending in a slash. From the root it would be absolute. */
  public String folder(String path) {
    String full = resolved(absolute(path)).getPath() + "/";
    for (File above = folder; above.getParent() != null; above = above.getParentFile()) {
      if (full.startsWith(above.getPath() + "/")) {
        return full.substring(above.getPath().length() + 1);
      }
    }
    return "<" + Digest.of(full) + ">/";
  }

  /** Whether the file for which {@link #file} gave this is known to be there no more. */
  boolean isGone(String source) {
    for (File above = folder; above != null; above = above.getParentFile()) {
      if (new File(above, source).exists()) {
        return false;
      }
    }
    return !source.startsWith("<");
  }

  private static File resolved(File file) {
    try {
      return file.getCanonicalFile();
    } catch (IOException unreadable) {
      return file.getAbsoluteFile();
    }
  }
}
