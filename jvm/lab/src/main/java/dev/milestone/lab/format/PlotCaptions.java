package dev.milestone.lab.format;

import dev.milestone.lab.format.Plot.Box;
import dev.milestone.lab.format.Plot.Point;
import java.util.ArrayList;
import java.util.List;

/** Writes captions beside the points of a plot, clear of the points and of each other. */
public final class PlotCaptions {
  private static final double LINE = 14;
  private static final double RADIUS = 5;
  private static final double GAP = 9;

  /** The mean width of a letter, generously: the reader's fonts are not known. */
  private static final double LETTER = 6.2;

  private final Box bounds;
  private final List<Box> taken = new ArrayList<>();

  public PlotCaptions(List<Point> points) {
    this(Plot.AREA, points);
  }

  PlotCaptions(Box bounds, List<Point> points) {
    this.bounds = bounds;
    for (Point point : points) {
      taken.add(new Box(point.x() - RADIUS, point.y() - RADIUS, 2 * RADIUS, 2 * RADIUS));
    }
  }

  /** A caption that had to move away is tied to its point by a line. */
  public void draw(Plot plot, String text, Point point, String colour) {
    Box box = place(LETTER * text.length(), point);
    boolean isRight = box.x() > point.x();
    double edge = isRight ? box.x() : box.right();
    plot.text(text, new Point(edge, box.bottom() - 3), colour, isRight ? "start" : "end");
    double middle = box.y() + LINE / 2;
    if (Math.abs(middle - point.y()) > RADIUS) {
      plot.line(point, new Point(edge, middle), colour, 0.6);
    }
  }

  /** Takes the free place to the right or left that is nearest to the point's height. */
  Box place(double width, Point point) {
    for (int shift = 0; shift < bounds.height(); shift += 2) {
      for (double x : new double[] {point.x() + GAP, point.x() - GAP - width}) {
        for (double y : new double[] {point.y() - shift, point.y() + shift}) {
          Box box = new Box(x, y - LINE / 2, width, LINE);
          if (bounds.contains(box) && taken.stream().noneMatch(box::intersects)) {
            taken.add(box);
            return box;
          }
        }
      }
    }
    return new Box(point.x() + GAP, point.y() - LINE / 2, width, LINE);
  }
}
