package dev.milestone.lab.report;

import dev.milestone.lab.format.Scale;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What chart.html draws. Places are percentages of the plot, so that the browser fits it to any
 * width without scaling its text, and colours come from the style sheet.
 */
record Chart(
    String across, String up, Scale horizontal, Scale vertical, Set<Mark> marks, List<Line> lines) {
  Chart(String across, String up, Scale horizontal, Scale vertical) {
    this(across, up, horizontal, vertical, new LinkedHashSet<>(), new ArrayList<>());
  }

  /** A dot, of a class of the style sheet. The label stands beside it, and the hint on hovering. */
  record Mark(String x, String y, String kind, String label, String hint) {
    int radius() {
      return kind.equals("point") ? 9 : 3;
    }
  }

  record Line(String x1, String y1, String x2, String y2, String kind) {}

  void mark(double x, double y, String kind, String label, String hint) {
    if (!Double.isNaN(x + y)) {
      boolean beyond = kind.equals("trial") && (x > horizontal.high() || y > vertical.high());
      marks.add(
          new Mark(horizontal.place(x), vertical.place(y), beyond ? "beyond" : kind, label, hint));
    }
  }

  void line(double x1, double y1, double x2, double y2, String kind) {
    if (!Double.isNaN(x1 + y1 + x2 + y2)) {
      lines.add(
          new Line(
              horizontal.place(x1),
              vertical.place(y1),
              horizontal.place(x2),
              vertical.place(y2),
              kind));
    }
  }
}
