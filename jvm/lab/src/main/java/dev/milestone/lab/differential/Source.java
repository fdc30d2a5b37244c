package dev.milestone.lab.differential;

import dev.milestone.lab.corpus.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A numbered series of programs. Safe to use from several threads. */
public interface Source {
  /**
   * The same number always gives the same program; empty if the series has none for it.
   *
   * @param scratch a folder that lasts for as long as the program is tested
   */
  Optional<Subject> subject(int number, Target target, Path scratch) throws IOException;
}
