package dev.milestone.lab.system;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.milestone.core.MilestoneException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ParallelTest {
  @Test
  @Timeout(20)
  void aFailureWaitsForNoEarlierJobAndStartsNoLaterOne() {
    Set<String> begun = ConcurrentHashMap.newKeySet();
    Parallel.Job<String> job =
        item -> {
          begun.add(item);
          if (item.equals("failing")) {
            throw new MilestoneException(item);
          }
          LockSupport.parkNanos(Duration.ofSeconds(30).toNanos());
        };
    assertThrows(
        MilestoneException.class,
        () -> Parallel.forEach(2, List.of("long", "failing", "later"), job));
    begun.remove("long");
    assertEquals(Set.of("failing"), begun);
  }
}
