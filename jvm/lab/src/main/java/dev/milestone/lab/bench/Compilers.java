package dev.milestone.lab.bench;

import dev.milestone.core.Installation;
import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.Subprocess;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles a unit the way a row says. Safe to use from several threads. */
public final class Compilers {
  private final Installation installation;
  private final Path models;
  private final long seed;

  public Compilers(Installation installation, Path models, long seed) {
    this.installation = installation;
    this.models = models.toAbsolutePath();
    this.seed = seed;
  }

  /**
   * Writes the object, and returns what that cost. A twin runs in the lab rather than in a user's
   * compiler, so it has no cost to compare.
   */
  @Nullable Cost compile(Row row, Unit unit, Path object) throws IOException {
    return row.kind() == Row.Kind.TWIN ? null : timed(row, unit, object);
  }

  Cost timed(Row row, Unit unit, Path object) throws IOException {
    Subprocess tools = Subprocess.in(object.resolveSibling("."));
    List<String> command =
        row.kind() == Row.Kind.GCC ? unit.command(unit.language().gcc()) : unit.command();
    command.addAll(row.flags());
    if (row.kind() == Row.Kind.PLUGIN) {
      command.add("-fpass-plugin=" + installation.plugin().toAbsolutePath());
      tools = tools.with(Map.of("MILESTONE_OPTIONS", "effort=" + row + ";models=" + models));
    }
    command.addAll(List.of("-o", object.toString()));
    return Cost.of(tools, command);
  }
}
