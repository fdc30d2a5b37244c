package dev.milestone.lab.bench;

import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.ObjectSize;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What became of one project under one row. */
public sealed interface Build {
  String project();

  Row row();

  /**
   * Everything compiled and linked.
   *
   * @param objects in the same order under every row
   * @param ran whether the program was run, in which case it printed what stock's does
   * @param footprint absent unless it was run
   */
  record Measured(
      String project,
      Row row,
      List<Compiled> objects,
      ObjectSize linked,
      boolean ran,
      @Nullable Footprint footprint)
      implements Build {
    Measured with(Footprint measured) {
      return new Measured(project, row, objects, linked, ran, measured);
    }
  }

  /** A unit did not compile, or the program did not link or behave as stock's. It has no size. */
  record Failed(String project, Row row, String reason) implements Build {}

  record Compiled(String unit, ObjectSize size, @Nullable Cost cost) {}
}
