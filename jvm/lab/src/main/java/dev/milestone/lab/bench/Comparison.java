package dev.milestone.lab.bench;

import dev.milestone.lab.corpus.Cost;
import org.jspecify.annotations.Nullable;

/**
 * A project under a row, beside its stock from the same run.
 *
 * @param startUp the row's fixed cost for each file in that run, if it has one
 */
record Comparison(Build.Measured build, Build.Measured stock, @Nullable Cost startUp) {
  String project() {
    return build.project();
  }
}
