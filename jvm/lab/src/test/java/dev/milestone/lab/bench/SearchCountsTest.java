package dev.milestone.lab.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.milestone.core.MilestoneException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SearchCountsTest {
  private static final String START =
      "a.c:1:1: remark: measured 90 bytes, stock 100: saved 10 (10.0%); evaluations: 4; ";

  @Test
  void aFileCompiledAsStockAddsItsTimeAndNoDecision() {
    String remark =
        START + "decisions: 20; functions compiled: 6, reused: 18; module recipe: stock";
    SearchCounts both =
        SearchCounts.of(List.of(remark), 1)
            .plus(SearchCounts.of(List.of("remark: compiled as stock: no function"), 2));
    assertEquals(new SearchCounts(2, 10, 4, 20, 6, 18, 3), both);
    assertEquals(0.75, both.shareReused());
  }

  @Test
  void aRemarkWithoutCountsIsAnErrorAndNotAZero() {
    assertThrows(
        MilestoneException.class,
        () -> SearchCounts.of(List.of(START + "module recipe: stock"), 1));
  }
}
