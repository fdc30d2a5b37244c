package dev.milestone.core.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.host.Outline;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class LineageTest {
  private final Lineage lineage =
      new Lineage(
          new Outline(
              List.of(
                  new Outline.Function("left", 0, List.of()),
                  new Outline.Function("right", 0, List.of()),
                  new Outline.Function("child", 0, List.of(0, 0)),
                  new Outline.Function("grandchild", Outline.INTROSPECTS, List.of(2, 3)),
                  new Outline.Function("shared", 0, List.of(2, 1)),
                  new Outline.Function("belowShared", 0, List.of(4)),
                  new Outline.Function("dead", 0, List.of()))),
          Set.of("left", "right"));

  @Test
  void aSurvivorAbsorbsOnlyWhatNobodyElseInlined() {
    assertEquals(List.of("child", "grandchild"), lineage.absorbedBy("left"));
    assertEquals(List.of(), lineage.absorbedBy("right"));
  }

  @Test
  void introspectionSpreadsToEveryCaller() {
    assertTrue(lineage.introspects("left"));
    assertFalse(lineage.introspects("right"));
  }
}
