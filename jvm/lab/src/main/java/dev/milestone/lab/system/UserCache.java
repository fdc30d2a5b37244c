package dev.milestone.lab.system;

import java.nio.file.Path;

/** The folder in which a user's programs keep what they can make again. */
public final class UserCache {
  private UserCache() {}

  /** $XDG_CACHE_HOME, or else ~/.cache. The XDG specification has a relative path ignored. */
  public static Path folder() {
    String named = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return named.startsWith("/") ? Path.of(named) : Path.of(home, ".cache");
  }
}
