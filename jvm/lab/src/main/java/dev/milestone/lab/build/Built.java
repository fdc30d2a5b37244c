package dev.milestone.lab.build;

import dev.milestone.lab.run.Binary;

/** How one build of the user's program ended. */
public sealed interface Built {
  /** It linked. Release the binary once it will run no more. */
  record Ready(Binary binary) implements Built {}

  /** The link overflowed a memory region. The bytes are the text plus data that it would have. */
  record TooLarge(long bytes, String output) implements Built {}

  record Failed(String output) implements Built {}
}
