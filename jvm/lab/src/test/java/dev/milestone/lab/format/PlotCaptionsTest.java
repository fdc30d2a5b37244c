package dev.milestone.lab.format;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlotCaptionsTest {
  @Test
  void theCaptionsOfPointsThatCoincideDoNotOverlap() {
    Plot.Point point = new Plot.Point(190, 10);
    Plot.Box bounds = new Plot.Box(0, 0, 200, 200);
    PlotCaptions captions = new PlotCaptions(bounds, List.of(point));
    List<Plot.Box> placed = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      Plot.Box box = captions.place(80, point);
      assertTrue(bounds.contains(box));
      assertFalse(
          box.contains(new Plot.Box(point.x(), point.y(), 0, 0))
              || placed.stream().anyMatch(box::intersects));
      placed.add(box);
    }
  }
}
