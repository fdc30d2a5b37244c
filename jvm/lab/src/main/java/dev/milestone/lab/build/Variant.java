package dev.milestone.lab.build;

import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.RecordedModule;

/** A {@link Job} under a plan other than stock: the object, and the entry that gives it again. */
public interface Variant {
  /** Equal for equal objects. */
  String digest();

  byte[] object();

  /** The sealed entry, for a plan at the anchor. */
  RecordedModule entry(Anchor anchor);
}
