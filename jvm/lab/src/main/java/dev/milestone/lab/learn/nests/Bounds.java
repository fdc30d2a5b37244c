package dev.milestone.lab.learn.nests;

import dev.milestone.lab.learn.nests.Code.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The production of iteration spaces: rectangles, triangles and bands. */
final class Bounds {
  private Bounds() {}

  /**
   * A range within its size for each counter, the first outermost.
   *
   * @param rarity one in so many of the loops that can follow an outer counter does
   */
  static List<Range> draw(Draft draft, List<String> order, Map<String, Extent> sizes, int rarity) {
    Dice dice = draft.dice;
    List<Range> ranges = new ArrayList<>();
    for (String counter : order) {
      Extent size = sizes.getOrDefault(counter, Extent.ZERO);
      List<Range> peers =
          ranges.stream()
              .filter(outer -> size.isSameAs(sizes.getOrDefault(outer.counter(), Extent.ZERO)))
              .toList();
      Range range = new Range(counter, Extent.ZERO, size);
      if (!peers.isEmpty() && size.text().matches("[nmp]") && dice.oneIn(rarity)) {
        range = following(draft, range, dice.among(peers));
      }
      ranges.add(dice.oneIn(5 * rarity) ? range.backwards() : range);
    }
    return ranges;
  }

  private static Range following(Draft draft, Range whole, Range outer) {
    Dice dice = draft.dice;
    String counter = whole.counter();
    Extent corner = Extent.of(outer.counter());
    if (dice.oneIn(8)) {
      Extent width = draft.size(Draft.WIDTH);
      return new Range(counter, corner.less(width), corner.plus(width).atMost(whole.high()));
    }
    if (!outer.low().isSameAs(Extent.ZERO) && dice.oneIn(2)) {
      return new Range(counter, outer.low(), dice.any(corner, whole.high()));
    }
    Extent edge = corner.plus(dice.between(0, 1));
    return dice.oneIn(2)
        ? new Range(counter, edge, whole.high())
        : new Range(counter, Extent.ZERO, edge);
  }
}
