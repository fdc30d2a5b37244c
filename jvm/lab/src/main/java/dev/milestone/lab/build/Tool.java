package dev.milestone.lab.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One program that a compiler's driver runs, as {@code -###} prints it. */
sealed interface Tool permits ClangTool, GccTool {
  List<String> words();

  default boolean has(String word) {
    return words().contains(word);
  }

  /** The word after the flag's last use, or an empty one. */
  default String value(String flag) {
    int index = words().lastIndexOf(flag);
    return index < 0 || index + 1 == words().size() ? "" : words().get(index + 1);
  }

  /** Whether it reads C or C++. */
  boolean isFrontEnd();

  /** Whether it takes a source all the way to code or to bitcode. */
  boolean compiles();

  boolean emitsBitcode();

  /** Whether a plan may change what it gives. */
  boolean optimises();

  boolean isBareMetal();

  String source();

  /** Empty if it writes none. */
  String dependencyFile();

  /** The files beside its object that a build may ask for, and of which copies are kept. */
  List<String> sideFiles();

  /** Whether copies of its object and its side files are all that a build could want of it. */
  boolean canBeServed();

  /** The build's variables that it reads, and that the driver has not turned into flags. */
  Map<String, String> environment();

  /** The same compile, writing to this file and beside it, and to no file of the user's. */
  List<String> writingTo(Path file);

  /** Compiles again, into this object. */
  void compileTo(Path object, Path folder) throws IOException;

  /** Adds to the file of headers in a step's notes, if the build's own run could not. */
  void listHeaders(Path notes, Path folder) throws IOException;
}
