package dev.milestone.lab.bench;

import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.system.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The plugin's fixed cost, and the yardstick for it. All are medians of interleaved runs.
 *
 * @param fixed what the plugin adds to the compile of a file with one trivial function
 * @param replaying the same when it replays a plan, which can need less
 * @param ordinary stock's whole compile of an ordinary C file of 100 lines
 */
public record StartUp(Cost fixed, @Nullable Cost replaying, Cost ordinary, int runs) {
  private static final int RUNS = 15;

  /** Leaves out the setup's options: a longer search of the trivial file is not start-up. */
  static StartUp measure(Setup setup, boolean withReplay) throws IOException {
    try (Scratch scratch = Scratch.create();
        Compilers compilers = new Compilers(scratch.path(), setup.models(), "", 0)) {
      Unit trivial = OwnSource.unit("trivial.c", setup.target(), scratch.path());
      Unit yardstick = OwnSource.unit("ordinary.c", setup.target(), scratch.path());
      Path object = scratch.path().resolve("unit.o");
      Path plans = withReplay ? scratch.path().resolve("plans") : null;
      List<Cost> added = new ArrayList<>();
      List<Cost> replaying = new ArrayList<>();
      List<Cost> ordinary = new ArrayList<>();
      compilers.timed(Row.DEFAULT, trivial, object, plans); // Also fills the page cache.
      for (int run = 0; run < RUNS; run++) {
        Cost with = compilers.timed(Row.DEFAULT, trivial, object, null);
        Cost stock = compilers.timed(Row.OZ, trivial, object, null);
        added.add(with.minus(stock));
        if (withReplay) {
          replaying.add(compilers.timed(Row.REPLAY, trivial, object, plans).minus(stock));
        }
        ordinary.add(compilers.timed(Row.OZ, yardstick, object, null));
      }
      return new StartUp(
          Cost.median(added),
          withReplay ? Cost.median(replaying) : null,
          Cost.median(ordinary),
          RUNS);
    }
  }

  /** What the row pays for each file, if it loads the plugin into clang. */
  @Nullable Cost of(Row row) {
    return row == Row.REPLAY ? replaying : row.kind() == Row.Kind.PLUGIN ? fixed : null;
  }
}
