package dev.milestone.lab.run;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What one build of the user's program left, kept so that builds can take turns to run. */
public interface Binary {
  /** Equal for builds whose programs are the same bytes. */
  String digest();

  /** Text plus data of the artifact, or else of all that the build linked. */
  long bytes();

  /** Copies of its executables and shared libraries, with symbols, by where they lie in a run. */
  Map<Path, Path> images();

  /** Puts its files where the user's commands look for them. It takes about a millisecond. */
  void activate() throws IOException;

  /** The files that {@link #activate} put in place, and that a command has since replaced. */
  List<Path> disturbed() throws IOException;

  /** For a check that builds, such as {@code make test}: it then gets this build's objects. */
  Map<String, String> environment();
}
