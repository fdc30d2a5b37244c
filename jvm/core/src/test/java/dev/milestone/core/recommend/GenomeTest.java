package dev.milestone.core.recommend;

import static dev.milestone.core.recommend.Letters.word;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.options.SearchOptions.Crossover;
import dev.milestone.core.options.SearchOptions.Mutation;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class GenomeTest {
  @ParameterizedTest
  @CsvSource({"SINGLE_POINT, x*y+, 4", "DOUBLE_POINT, x*y+x+, 6", "UNIFORM, [xy]+, 16"})
  void aCrossoverGivesEveryChildOfItsShapeAndNoOther(Crossover kind, String shape, int count) {
    Random random = new Random(1);
    Set<String> children = new HashSet<>();
    for (int trial = 0; trial < 300; trial++) {
      Genome child = new Genome(word("xxxx"), 4, random);
      child.cross(new Genome(word("yyyy"), 4, random), kind, random);
      children.add(String.join("", child.actions()));
    }
    assertTrue(children.stream().allMatch(child -> child.matches(shape)), children.toString());
    assertEquals(count, children.size(), children.toString());
  }

  @Property(seed = "1", tries = 50)
  void flipOneReplacesOneAction(@ForAll long seed) {
    assertTrue(mutant(Mutation.FLIP_ONE, 4, seed).matches("axyz|wayz|wxaz|wxya"));
  }

  @Property(seed = "1", tries = 50)
  void swapTwoExchangesTwoActionsWhereverTheEmptyPlacesAre(@ForAll long seed) {
    String mutant = mutant(Mutation.SWAP_TWO, 9, seed);
    assertEquals(2, IntStream.range(0, 4).filter(i -> mutant.charAt(i) != 'w' + i).count());
    assertEquals(4, mutant.chars().filter(letter -> letter >= 'w').distinct().count());
  }

  private static String mutant(Mutation kind, int places, long seed) {
    Random random = new Random(seed);
    Genome genome = new Genome(word("wxyz"), places, random);
    genome.mutate(kind, Letters.words("a", 4), random);
    return String.join("", genome.actions());
  }
}
