package dev.milestone.lab.differential;

import dev.milestone.lab.differential.Finding.Kind;
import dev.milestone.lab.differential.Runner.Behaviour;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Holds what stock makes of one subject, and judges other objects against it. */
final class Oracle {
  /** A candidate may take this many times stock's limit, so that load is not taken for a hang. */
  private static final int PATIENCE = 10;

  private final List<String> command;
  private final Path folder;
  private final Runner runner;
  private final Duration limit;
  private final Behaviour expected;
  private final Set<ByteBuffer> seen = new HashSet<>();

  private Oracle(
      List<String> command, Path folder, Runner runner, Duration limit, Behaviour expected) {
    this.command = command;
    this.folder = folder;
    this.runner = runner;
    this.limit = limit;
    this.expected = expected;
  }

  /** Empty unless stock's program compiles, links and exits with 0 within the limit. */
  static Optional<Oracle> of(Subject subject, List<String> command, Path folder, Duration limit)
      throws IOException {
    Optional<byte[]> stock = compile(command, folder, "stock.o");
    if (stock.isEmpty()) {
      return Optional.empty();
    }
    Runner runner = new Runner(subject, folder);
    Behaviour expected = runner.run(stock.get(), limit);
    if (expected.status() != 0) {
      return Optional.empty();
    }
    Oracle oracle = new Oracle(command, folder, runner, limit.multipliedBy(PATIENCE), expected);
    oracle.isNew(stock.get());
    return Optional.of(oracle);
  }

  Path stockObject() {
    return folder.resolve("stock.o");
  }

  /** Whether the object differs from stock's and from every one that was asked about before. */
  boolean isNew(byte[] object) {
    return seen.add(ByteBuffer.wrap(object));
  }

  /** Whether any object so far differed from stock's. */
  boolean hasSeenChange() {
    return seen.size() > 1;
  }

  Optional<Finding> judge(byte[] object) throws IOException {
    Behaviour found = runner.run(object, limit);
    if (found.equals(expected)) {
      return Optional.empty();
    }
    return Optional.of(
        new Finding(
            found.linked() ? Kind.WRONG_RESULT : Kind.NO_LINK,
            "stock gives " + expected + "; this gives " + found));
  }

  /** Judges an object that the plugin chose, and adds what the plugin said to a finding. */
  Optional<Finding> judgeChoice(byte[] object, String said) throws IOException {
    Optional<Finding> finding = judge(object);
    if (finding.isEmpty()) {
      return finding;
    }
    Kind kind = finding.get().kind();
    return Optional.of(
        new Finding(
            kind == Kind.WRONG_RESULT && isUnstable() ? Kind.UNSTABLE : kind,
            finding.get().detail() + "\n" + said));
  }

  /**
   * Whether stock's program behaves otherwise at another level or without inlining, as undefined
   * behaviour may.
   */
  boolean isUnstable() throws IOException {
    for (String flag : List.of("-O0", "-O1", "-O3", "-fno-inline")) {
      List<String> other = new ArrayList<>(command);
      other.add(flag);
      Optional<byte[]> object = compile(other, folder, "other.o");
      if (object.isPresent()
          && judge(object.get()).filter(found -> found.kind() == Kind.WRONG_RESULT).isPresent()) {
        return true;
      }
    }
    return false;
  }

  private static Optional<byte[]> compile(List<String> command, Path folder, String name)
      throws IOException {
    List<String> whole = new ArrayList<>(command);
    whole.addAll(List.of("-o", folder.resolve(name).toString()));
    return Subprocess.in(folder).run(whole).status() == 0
        ? Optional.of(Files.readAllBytes(folder.resolve(name)))
        : Optional.empty();
  }
}
