package dev.milestone.lab.bench;

import de.erichseifert.vectorgraphics2d.VectorGraphics2D;
import de.erichseifert.vectorgraphics2d.svg.SVGProcessor;
import de.erichseifert.vectorgraphics2d.util.PageSize;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Writes a drawing as a small SVG file that reads the same on other machines. */
public final class Svg {
  private Svg() {}

  public static String of(VectorGraphics2D graphics, double width, double height)
      throws IOException {
    ByteArrayOutputStream svg = new ByteArrayOutputStream();
    new SVGProcessor()
        .getDocument(graphics.getCommands(), new PageSize(width, height))
        .writeTo(svg);
    // A reader may lack this machine's font, and needs no fifteen digits of a pixel.
    return svg.toString(StandardCharsets.UTF_8)
        .replaceAll("font-family:&quot;.*?&quot;;", "font-family:DejaVu Sans,Verdana,sans-serif;")
        .replaceAll("(\\d\\.\\d\\d)\\d{3,}(?![\\dE])", "$1");
  }
}
