package dev.milestone.lab.differential;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.counts.BranchCounts;
import dev.milestone.lab.system.ShellWords;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Links one subject with each object that its unit compiles to, and runs it. */
final class Runner {

  /** All that a user could see of a run. */
  record Behaviour(boolean linked, int status, String output) {
    @Override
    public String toString() {
      String end = output.substring(Math.max(0, output.length() - 300)).strip();
      return linked ? "status " + status + " and output '" + end + "'" : end;
    }
  }

  private final Subject subject;
  private final Path folder;
  private final Path object;
  private final Path executable;
  private final List<String> link;

  Runner(Subject subject, Path folder) throws IOException {
    this.subject = subject;
    this.folder = folder;
    object = Files.createFile(folder.resolve("candidate.o"));
    executable = folder.resolve("program");
    link = linkerCommand();
  }

  Behaviour run(byte[] objectBytes, Duration limit) throws IOException {
    Files.write(object, objectBytes);
    Subprocess.Result linked = Subprocess.in(folder).run(link);
    if (linked.status() != 0) {
      return new Behaviour(false, linked.status(), linked.errors());
    }
    // A miscompiled program may print for ever, so its files are limited as well as its time.
    List<String> command =
        new ArrayList<>(List.of("prlimit", "--fsize=67108864", "--core=0", "timeout", "-sKILL"));
    command.add(Double.toString(limit.toMillis() / 1000.0));
    command.addAll(subject.unit().target().runCommand(executable));
    Path empty = Files.createTempDirectory(folder, "run");
    Subprocess.Result run =
        Subprocess.in(empty)
            .with(Map.of(BranchCounts.VARIABLE, folder.toAbsolutePath().toString()))
            .run(command);
    return new Behaviour(true, run.status(), run.output());
  }

  /** Asks clang once how it would call the linker, since starting clang costs more than a link. */
  private List<String> linkerCommand() throws IOException {
    Unit unit = subject.unit();
    List<String> command = new ArrayList<>(List.of(unit.language().clang(), "-###"));
    command.add(object.toString());
    subject.rest().forEach(other -> command.add(other.toString()));
    command.addAll(unit.target().linkFlags(folder));
    // Most of lld's time on a small program goes into loading LLVM. Gold takes a third as long.
    command.add(unit.target() == Target.X86_64 ? "-fuse-ld=gold" : "-Wl,--threads=1");
    command.addAll(List.of("-o", executable.toString()));
    Subprocess.Result jobs = Subprocess.in(folder).run(command);
    if (jobs.status() != 0) {
      throw new MilestoneException("cannot link for " + unit.target() + ": " + jobs.errors());
    }
    String errors = jobs.errors().strip();
    return ShellWords.ofDriverLine(errors.substring(errors.lastIndexOf('\n') + 1));
  }
}
