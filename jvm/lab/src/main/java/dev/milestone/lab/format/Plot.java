package dev.milestone.lab.format;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import java.util.List;
import java.util.function.DoubleFunction;

/**
 * One panel of an SVG file, in pixels. Java's charting libraries all draw through AWT, which would
 * add a tenth to the install and need the system's fonts.
 */
public final class Plot {
  public static final String BLUE = "#0969da";
  public static final String ORANGE = "#bc4c00";

  private static final String INK = "#000";
  private static final String GRID = "#e6e8eb";
  private static final int WIDTH = 860;
  private static final int HEIGHT = 540;
  static final Box AREA = new Box(75, 50, WIDTH - 125, HEIGHT - 115);

  private static final Mustache.Escaper XML =
      Escapers.simple(new String[] {"&", "&amp;"}, new String[] {"<", "&lt;"});

  private final Scale across;
  private final Scale up;
  private final StringBuilder svg = new StringBuilder();

  /** A place on the panel. */
  public record Point(double x, double y) {}

  record Box(double x, double y, double width, double height) {
    boolean contains(Box other) {
      return x <= other.x && y <= other.y && other.right() <= right() && other.bottom() <= bottom();
    }

    boolean intersects(Box other) {
      return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }

    double right() {
      return x + width;
    }

    double bottom() {
      return y + height;
    }
  }

  /** Draws the grid. The functions give a tick's label. */
  public Plot(
      Scale across, DoubleFunction<String> acrossLabel, Scale up, DoubleFunction<String> upLabel) {
    this.across = across;
    this.up = up;
    for (Scale.Tick tick : across.ticks()) {
      double x = at(tick.value(), 0).x();
      line(new Point(x, AREA.y()), new Point(x, AREA.bottom()), GRID, 1);
      text(acrossLabel.apply(tick.value()), new Point(x, AREA.bottom() + 18), INK, "middle");
    }
    for (Scale.Tick tick : up.ticks()) {
      double y = at(0, tick.value()).y();
      line(new Point(AREA.x(), y), new Point(AREA.right(), y), GRID, 1);
      text(upLabel.apply(tick.value()), new Point(AREA.x() - 8, y + 4), INK, "end");
    }
  }

  /**
   * The panels, one below the other. They are opaque, so that they read the same on a dark page.
   */
  public static String toSvg(List<Plot> panels) {
    StringBuilder file =
        new StringBuilder(
            Page.format(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-size='11'"
                    + " font-family='DejaVu Sans,Verdana,sans-serif'>%n"
                    + "<rect width='100%%' height='100%%' fill='#fff'/>%n",
                WIDTH, HEIGHT * panels.size()));
    for (int i = 0; i < panels.size(); i++) {
      file.append(
          Page.format("<g transform='translate(0 %d)'>%n%s</g>%n", HEIGHT * i, panels.get(i).svg));
    }
    return file.append("</svg>\n").toString();
  }

  public Point at(double x, double y) {
    return new Point(
        AREA.x() + AREA.width() * across.share(x), AREA.y() + AREA.height() * up.share(y));
  }

  public void titles(String title, String subtitle, String acrossTitle) {
    svg.append("<g font-size='14' font-weight='bold'>");
    text(title, new Point(45, 20), INK, "start");
    svg.append("</g>");
    text(subtitle, new Point(45, 37), INK, "start");
    text(acrossTitle, new Point(WIDTH / 2.0, HEIGHT - 24), INK, "middle");
  }

  /** A blue mark is a circle and any other a diamond, for readers who cannot tell colours apart. */
  public void mark(Point place, String colour) {
    String shape =
        colour.equals(BLUE)
            ? "circle r='4.5' cx='%.1f' cy='%.1f'"
            : "path d='M%.1f %.1fm-5 0l5-5 5 5-5 5z'";
    svg.append(Page.format("<" + shape + " fill='%s'/>%n", place.x(), place.y(), colour));
  }

  public void line(Point from, Point to, String colour, double width) {
    svg.append(
        Page.format(
            "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s' stroke-width='%s'/>%n",
            from.x(), from.y(), to.x(), to.y(), colour, width));
  }

  /** The anchor is SVG's: start, middle or end. */
  public void text(String text, Point place, String colour, String anchor) {
    svg.append(
        Page.format(
            "<text x='%.1f' y='%.1f' fill='%s' text-anchor='%s'>%s</text>%n",
            place.x(), place.y(), colour, anchor, XML.escape(text)));
  }
}
