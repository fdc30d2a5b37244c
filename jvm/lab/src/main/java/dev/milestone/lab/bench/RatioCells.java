package dev.milestone.lab.bench;

import static dev.milestone.lab.format.Page.format;

/** A ratio as the tables print it. */
final class RatioCells {
  private RatioCells() {}

  static String mean(Ratio ratio) {
    return format("%.4f", ratio.mean());
  }

  static String worst(Ratio ratio) {
    return format("%.3f", ratio.worst()) + (ratio.worst() == 1 ? "" : " " + ratio.worstCase());
  }
}
