package dev.milestone.lab.bench;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;

/** Writes labels beside the points of a plot, clear of the points and of each other. */
final class Labels {
  private static final double LINE = 14;
  private static final double RADIUS = 5;
  private static final double GAP = 9;

  private final Rectangle2D bounds;
  private final List<Rectangle2D> taken = new ArrayList<>();

  Labels(Rectangle2D bounds, List<Point2D> points) {
    this.bounds = bounds;
    for (Point2D point : points) {
      taken.add(
          new Rectangle2D.Double(
              point.getX() - RADIUS, point.getY() - RADIUS, 2 * RADIUS, 2 * RADIUS));
    }
  }

  /** A label that had to move away is tied to its point by a line. */
  void draw(Graphics2D graphics, String text, Point2D point) {
    Rectangle2D box = place(graphics.getFontMetrics().stringWidth(text), point);
    graphics.drawString(text, (float) box.getX(), (float) box.getMaxY() - 3);
    if (Math.abs(box.getCenterY() - point.getY()) > RADIUS) {
      double edge = box.getX() > point.getX() ? box.getX() - 1 : box.getMaxX() + 1;
      graphics.setStroke(new BasicStroke(0.6f));
      graphics.draw(new Line2D.Double(point, new Point2D.Double(edge, box.getCenterY())));
    }
  }

  /** Takes the free place to the right or left that is nearest to the point's height. */
  Rectangle2D place(double width, Point2D point) {
    for (int shift = 0; shift < bounds.getHeight(); shift += 2) {
      for (double x : new double[] {point.getX() + GAP, point.getX() - GAP - width}) {
        for (double y : new double[] {point.getY() - shift, point.getY() + shift}) {
          Rectangle2D box = new Rectangle2D.Double(x, y - LINE / 2, width, LINE);
          if (bounds.contains(box) && taken.stream().noneMatch(box::intersects)) {
            taken.add(box);
            return box;
          }
        }
      }
    }
    return new Rectangle2D.Double(point.getX() + GAP, point.getY() - LINE / 2, width, LINE);
  }
}
