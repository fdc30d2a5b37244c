package dev.milestone.lab.pareto;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.goal.Figures;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FrontTest {
  private static final Figures NOISE = new Figures(0.02, 0, 0.02);

  private static Figures at(double seconds, double bytes) {
    return new Figures(seconds, bytes, Double.NaN);
  }

  private static List<Figures> front(List<Figures> points, Figures tolerance, int most) {
    return Front.of(points, point -> point, tolerance, most);
  }

  @Test
  void noiseMakesNoPoint() {
    List<Figures> points = List.of(at(1, 100), at(0.99, 100), at(0.985, 120), at(0.5, 150));
    assertEquals(List.of(at(0.5, 150), at(1, 100)), front(points, NOISE, 9));
    assertEquals(
        List.of(at(0.5, 150), at(0.985, 120), at(0.99, 100)), front(points, Front.EXACT, 9));
  }

  @Test
  void thinningKeepsTheEndsAndTheLonelyPoint() {
    List<Figures> points =
        IntStream.of(1, 2, 3, 4, 50, 97, 98, 99).mapToObj(x -> at(x, 100 - x)).toList();
    assertEquals(List.of(at(1, 99), at(50, 50), at(99, 1)), front(points, Front.EXACT, 3));
  }

  @Property(tries = 100, seed = "1")
  void noPointBeatsAnotherAndEveryInputIsMatched(@ForAll long seed) {
    Random random = new Random(seed);
    List<Figures> points =
        Stream.generate(
                () ->
                    new Figures(
                        random.nextDouble(1, 1.1), random.nextInt(9), random.nextDouble(1, 1.1)))
            .limit(40)
            .toList();
    List<Figures> front = front(points, NOISE, 40);
    for (Figures point : points) {
      assertTrue(front.stream().anyMatch(kept -> isAsGood(kept, point, 1.02)));
    }
    for (Figures point : front) {
      assertFalse(front.stream().anyMatch(kept -> !kept.equals(point) && isAsGood(kept, point, 1)));
    }
  }

  private static boolean isAsGood(Figures one, Figures other, double slack) {
    return one.bytes() <= other.bytes()
        && one.seconds() <= other.seconds() * slack
        && one.joules() <= other.joules() * slack;
  }

  @Test
  void theHypervolumeCountsAnOverlapOnce() {
    List<Figures> flat = List.of(at(1, 3), at(3, 1), at(3, 3), at(5, 0));
    assertEquals(5 / 16.0, Front.hypervolume(flat, at(4, 4)), 1e-12);
    List<Figures> solid = List.of(new Figures(1, 3, 3), new Figures(3, 1, 2));
    assertEquals(8 / 64.0, Front.hypervolume(solid, new Figures(4, 4, 4)), 1e-12);
  }
}
