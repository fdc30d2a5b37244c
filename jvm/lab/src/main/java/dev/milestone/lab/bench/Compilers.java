package dev.milestone.lab.bench;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.host.CandidateFault;
import dev.milestone.core.options.Options;
import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.gcc.GccCompile;
import dev.milestone.lab.gcc.GccFile;
import dev.milestone.lab.gcc.SwitchSearch;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compiles and links the way a row says. Safe to use from several threads. */
final class Compilers implements AutoCloseable {
  /** The search of a whole program at effort=max can take an hour. */
  private static final Duration LIMIT = Duration.ofHours(6);

  private final Path folder;
  private final Path models;
  private final String options;
  private final long seed;
  private final Set<String> warnings = new ConcurrentSkipListSet<>();
  private @Nullable Twins twins;

  /**
   * The options follow those of every row. All rows work in one folder, since debug information
   * records it.
   */
  Compilers(Path folder, Path models, String options, long seed) {
    this.folder = folder;
    this.models = models.toAbsolutePath();
    this.options = options;
    this.seed = seed;
  }

  /**
   * Writes the object, and returns what that cost. A twin runs in the lab rather than in a user's
   * compiler, so it has no cost to compare.
   *
   * @param plans the folder that the replay row reads, and that any other row records in
   */
  @Nullable Cost compile(Row row, Unit unit, Path object, @Nullable Path plans) throws IOException {
    if (!row.isSearchedApart()) {
      return timed(row, unit, object, plans);
    }
    // With one seed for all units, random search would be a single fixed list, lucky or not.
    long unitSeed = new SplittableRandom((seed << 32) + unit.id().hashCode()).nextLong();
    if (row.usesGcc()) {
      tuneGcc(row, command(row, unit, object), unitSeed);
      return null;
    }
    try {
      twins().compile(row, unit.target(), command(row, unit, object), unitSeed);
    } catch (CandidateFault fault) {
      warn(row, unit.id(), "a candidate " + fault.getMessage() + "; compiled as stock");
      timed(Row.OZ, unit, object, null);
    }
    return null;
  }

  /** Searches as {@code tune --compiler gcc} does, and has GCC's own driver write the object. */
  private void tuneGcc(Row row, List<String> command, long unitSeed) throws IOException {
    GccFile file = new GccFile(GccCompile.ofDriver(command, folder));
    int evaluations = Options.parse(row.options() + ";" + options).iterations();
    command.addAll(
        file.switches(new SwitchSearch(file).smallest(evaluations, unitSeed, Instant.MAX)));
    Subprocess.in(folder).output(command);
  }

  Cost timed(Row row, Unit unit, Path object, @Nullable Path plans) throws IOException {
    String plan = plans == null ? "" : (row == Row.REPLAY ? ";plan=" : ";record=") + plans;
    return run(row, unit.id(), command(row, unit, object), plan, line -> {});
  }

  /** Compiles with the plugin's remarks on, and passes on each line of them. */
  Cost remarking(Row row, Unit unit, Path object, Consumer<String> remarks) throws IOException {
    List<String> command = command(row, unit, object);
    command.addAll(List.of("-Rpass=milestone", "-fno-caret-diagnostics"));
    return run(row, unit.id(), command, "", remarks);
  }

  /** Links bitcode, and keeps the one native object that LTO makes of it. */
  Cost linkBitcode(Row row, Workload workload, List<Path> bitcode, Path object, Path linked)
      throws IOException {
    List<String> flags = new ArrayList<>(List.of("--lto-obj-path=" + object));
    if (row.kind() == Row.Kind.LINKER_PLUGIN) {
      flags.add("--load-pass-plugin=" + plugin());
    }
    List<String> command = workload.linkCommand(row, bitcode, linked, flags);
    return run(row, workload.project(), command, "", line -> {});
  }

  private Cost run(
      Row row, String subject, List<String> command, String plan, Consumer<String> errors)
      throws IOException {
    Subprocess tools = Subprocess.in(folder).within(LIMIT);
    if (!row.isPeer()) {
      String all = row.options() + ";" + options + ";models=" + models + plan;
      tools = tools.with(Map.of("MILESTONE_OPTIONS", all));
    }
    return Cost.of(
        tools,
        command,
        line -> {
          errors.accept(line);
          if (!line.contains("milestone: ")) {
            return;
          }
          if (row == Row.REPLAY) {
            // A plan that does not match gives way to a search, which may find the same bytes.
            throw new MilestoneException(subject + " was not simply replayed: " + line);
          }
          warn(row, subject, line);
        });
  }

  /** Each time that a search gave up. The object is then stock's, which still counts. */
  List<String> warnings() {
    return List.copyOf(warnings);
  }

  private void warn(Row row, String subject, String text) {
    warnings.add(row.label() + ", " + subject + ": " + text);
  }

  /** Loads the models on first use: the peers' rows need none. */
  synchronized Twins twins() {
    if (twins == null) {
      twins = new Twins(models, Options.parse(options));
    }
    return twins;
  }

  private static List<String> command(Row row, Unit unit, Path object) {
    List<String> command = row.usesGcc() ? unit.command(unit.language().gcc()) : unit.command();
    command.addAll(row.flags());
    command.addAll(List.of("-o", object.toString()));
    if (row.kind() == Row.Kind.PLUGIN) {
      command.add("-fpass-plugin=" + plugin());
    }
    return command;
  }

  private static Path plugin() {
    return Installation.current().plugin().toAbsolutePath();
  }

  @Override
  public synchronized void close() {
    if (twins != null) {
      twins.close();
    }
  }
}
