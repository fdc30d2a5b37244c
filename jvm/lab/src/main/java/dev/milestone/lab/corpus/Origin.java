package dev.milestone.lab.corpus;

import java.util.List;

/** Where a project's files come from. */
public sealed interface Origin {
  /**
   * A Debian package.
   *
   * @param archive a tarball inside the package that holds the sources, or empty for none
   * @param members the folders to take from that tarball
   */
  record Debian(String name, String version, String archive, List<String> members)
      implements Origin {
    @Override
    public String toString() {
      return "Debian " + name + " " + version;
    }
  }

  /** An npm package. It is only unpacked: none of its scripts runs. */
  record Npm(String name, String version) implements Origin {
    @Override
    public String toString() {
      return "npm " + name + " " + version;
    }
  }

  /** A folder of the user's own, absolute or relative to the manifest. */
  record Folder(String path) implements Origin {
    @Override
    public String toString() {
      return "folder " + path;
    }
  }
}
