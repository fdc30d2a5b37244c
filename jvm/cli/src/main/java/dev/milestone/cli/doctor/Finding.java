package dev.milestone.cli.doctor;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one check found.
 *
 * @param remedy what to do about it; only a finding that is OK has none
 */
public record Finding(Level level, String subject, String found, @Nullable String remedy) {
  /** How much it matters. */
  public enum Level {
    OK,
    /** Something optional is absent. */
    NOTE,
    /** Compiles work, but some setup would fail, be slow, or go without Milestone. */
    WARNING,
    /** A compile with the plugin fails, or cannot be trusted. */
    PROBLEM
  }

  static Finding ok(String subject, String found) {
    return new Finding(Level.OK, subject, found, null);
  }

  String toText() {
    String line = "%-8s %s: %s\n".formatted(level.name().toLowerCase(Locale.ROOT), subject, found);
    return remedy == null ? line : line + "         To do: " + remedy + "\n";
  }
}
