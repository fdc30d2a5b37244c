package dev.milestone.lab.bench;

import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.Scratch;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * The plugin's fixed cost, and the yardstick for it. Both are medians of interleaved runs.
 *
 * @param fixed what the plugin adds to the compile of a file with one trivial function
 * @param ordinary stock's whole compile of an ordinary C file of 100 lines
 */
public record StartUp(Cost fixed, Cost ordinary, int runs) {
  private static final int RUNS = 15;

  static StartUp measure(Compilers compilers, Target target) throws IOException {
    try (Scratch scratch = Scratch.create()) {
      Unit trivial = unit("trivial.c", target, scratch.path());
      Unit yardstick = unit("ordinary.c", target, scratch.path());
      Path object = scratch.path().resolve("unit.o");
      List<Cost> added = new ArrayList<>();
      List<Cost> ordinary = new ArrayList<>();
      compilers.timed(Row.DEFAULT, trivial, object); // Fills the page cache.
      for (int run = 0; run < RUNS; run++) {
        Cost with = compilers.timed(Row.DEFAULT, trivial, object);
        added.add(with.minus(compilers.timed(Row.OZ, trivial, object)));
        ordinary.add(compilers.timed(Row.OZ, yardstick, object));
      }
      return new StartUp(median(added), median(ordinary), RUNS);
    }
  }

  private static Unit unit(String name, Target target, Path folder) throws IOException {
    Path source = folder.resolve(name);
    try (InputStream text = Objects.requireNonNull(StartUp.class.getResourceAsStream(name))) {
      Files.copy(text, source);
    }
    return new Unit(
        "start-up", Split.TEST, target, Language.C, name, source, target.compileFlags());
  }

  private static Cost median(List<Cost> costs) {
    return new Cost(
        median(costs, Cost::cpu),
        median(costs, Cost::wall),
        Math.round(median(costs, cost -> (double) cost.peakKilobytes())));
  }

  private static double median(List<Cost> costs, ToDoubleFunction<Cost> part) {
    return new Median().evaluate(costs.stream().mapToDouble(part).toArray());
  }
}
