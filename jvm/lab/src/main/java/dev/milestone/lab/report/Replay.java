package dev.milestone.lab.report;

import dev.milestone.core.Installation;
import dev.milestone.lab.build.StandIns;
import dev.milestone.lab.build.Toolchain;
import dev.milestone.lab.system.ShellWords;
import dev.milestone.lab.trials.Result.Point;
import dev.milestone.lab.trials.Subject;

/** The shell command that builds a plan again, with no search. */
final class Replay {

  private Replay() {}

  /** Empty if the plan has no file. */
  static String command(Subject subject, Point point) {
    if (point.file().isEmpty()) {
      return "";
    }
    // A shell expands the $CC of a command before it sets the variables in front of it.
    boolean simple = ShellWords.isPlain(subject.build().replace(" ", ""));
    Toolchain toolchain = new Toolchain(subject.compiler());
    // The search path is for a build that names its compiler, which would otherwise be stock.
    String compilers =
        StandIns.folders(Installation.current().home().toAbsolutePath().normalize(), toolchain);
    return ("cd "
            + ShellWords.quotedIfNeeded(subject.folder())
            + " && PATH="
            + ShellWords.quotedIfNeeded(compilers)
            + ":$PATH")
        + (toolchain.isGcc()
            ? " CC=" + toolchain + " CXX=" + toolchain.cxx()
            : " CC=milestone-cc CXX=milestone-c++")
        + (" MILESTONE_OPTIONS=" + ShellWords.quotedIfNeeded("plan=" + point.file()) + " ")
        + (simple ? subject.build() : "sh -c " + ShellWords.quotedIfNeeded(subject.build()));
  }
}
