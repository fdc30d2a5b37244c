package dev.milestone.lab.bench;

import dev.milestone.core.Installation;
import dev.milestone.core.host.CandidateFault;
import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.Subprocess;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/** Compiles a unit the way a row says. Safe to use from several threads. */
final class Compilers implements AutoCloseable {
  private final Path models;
  private final long seed;
  private final Set<String> warnings = new ConcurrentSkipListSet<>();
  private @Nullable Twins twins;

  Compilers(Path models, long seed) {
    this.models = models.toAbsolutePath();
    this.seed = seed;
  }

  /**
   * Writes the object, and returns what that cost. A twin runs in the lab rather than in a user's
   * compiler, so it has no cost to compare.
   */
  @Nullable Cost compile(Row row, Unit unit, Path object) throws IOException {
    if (row.kind() != Row.Kind.TWIN) {
      return timed(row, unit, object);
    }
    // With one seed for all units, random search would be a single fixed list, lucky or not.
    long unitSeed = new SplittableRandom((seed << 32) + unit.id().hashCode()).nextLong();
    try {
      twins().compile(row, unit.target(), command(row, unit, object), unitSeed);
    } catch (CandidateFault fault) {
      warn(row, unit, "a candidate " + fault.getMessage() + "; compiled as stock");
      timed(Row.OZ, unit, object);
    }
    return null;
  }

  Cost timed(Row row, Unit unit, Path object) throws IOException {
    Subprocess tools = Subprocess.in(object.resolveSibling("."));
    List<String> command = command(row, unit, object);
    if (row.kind() == Row.Kind.PLUGIN) {
      command.add("-fpass-plugin=" + Installation.current().plugin().toAbsolutePath());
      tools = tools.with(Map.of("MILESTONE_OPTIONS", "effort=" + row + ";models=" + models));
    }
    return Cost.of(
        tools,
        command,
        line -> {
          if (line.contains("milestone: ")) {
            warn(row, unit, line);
          }
        });
  }

  /** Each time that a search gave up. The object is then stock's, which still counts. */
  List<String> warnings() {
    return List.copyOf(warnings);
  }

  private void warn(Row row, Unit unit, String text) {
    warnings.add(row.label() + ", " + unit.id() + ": " + text);
  }

  /** Loads the models on first use: the peers' rows need none. */
  synchronized Twins twins() {
    if (twins == null) {
      twins = new Twins(models);
    }
    return twins;
  }

  private static List<String> command(Row row, Unit unit, Path object) {
    List<String> command =
        row.kind() == Row.Kind.GCC ? unit.command(unit.language().gcc()) : unit.command();
    command.addAll(row.flags());
    command.addAll(List.of("-o", object.toString()));
    return command;
  }

  @Override
  public synchronized void close() {
    if (twins != null) {
      twins.close();
    }
  }
}
