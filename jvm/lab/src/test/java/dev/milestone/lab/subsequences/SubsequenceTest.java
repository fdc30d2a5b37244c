package dev.milestone.lab.subsequences;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.Subsequences;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class SubsequenceTest {
  @Test
  void theShippedSubsequencesAreWhatClusteringGives() throws IOException {
    assertEquals(
        Subsequence.find("O3", 5).stream().map(Subsequence::pipeline).toList(),
        Subsequences.actions().stream().map(action -> action.steps().get(0).text()).toList());
  }

  @Test
  void theClustersShareOutThePassesAndNoneTakesMostOfThem() throws IOException {
    List<String> all = Subsequence.find("O3", 1).get(0).passes();
    List<List<String>> clusters =
        Subsequence.find("O3", 5).stream().map(Subsequence::passes).toList();
    assertEquals(
        all.stream().sorted().toList(), clusters.stream().flatMap(List::stream).sorted().toList());
    for (List<String> cluster : clusters) {
      assertTrue(cluster.size() > 3 && cluster.size() < all.size() / 2, cluster.toString());
    }
    assertFalse(all.toString().matches(".*(coro-|lower-|always-|annot|instrument|slp).*"));
  }

  @ParameterizedTest
  @CsvSource({"O1, 2", "O2, 8", "O3, 26", "Os, 1", "Oz, 5"})
  void optRunsEverySubsequence(String level, int count, @TempDir Path folder) throws IOException {
    Subprocess tools = Subprocess.in(folder);
    String source = System.getProperty("milestone.root") + "/test-programs/programs/loops.c";
    tools.output(
        List.of("clang-19", "-O2", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-S", source));
    List<Subsequence> subsequences = Subsequence.find(level, count);
    assertEquals(count, subsequences.size());
    for (Subsequence subsequence : subsequences) {
      String passes = "-passes=" + subsequence.pipeline();
      assertTrue(tools.output(List.of("opt-19", passes, "-S", "loops.ll")).contains("define"));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 27})
  void anImpossibleNumberOfClustersIsAnError(int count) {
    String message =
        assertThrows(MilestoneException.class, () -> Subsequence.find("O3", count)).getMessage();
    assertTrue(message.contains("1 to 26"), message);
  }

  @Test
  void passesThatOftenFollowEachOtherShareACluster() {
    PassGraph graph = new PassGraph(List.of("a b a b c d c d c e f e f".split(" ", -1)));
    assertEquals(
        List.of(List.of("a", "b"), List.of("c", "d"), List.of("e", "f")), graph.clusters(3));
    assertEquals(Set.of("a", "b", "c", "d", "e", "f"), Set.copyOf(graph.clusters(1).get(0)));
  }

  @Test
  void keptPassesStayInOrderUnderTheirOwnAdaptors() {
    Pipeline pipeline =
        Pipeline.parse("m,function<eager-inv>(f<1;2>,g,f<1;2>,loop-mssa(l,k),loop(l),f<3>),m\n");
    assertEquals(
        "m,function(f<1;2>,loop-mssa(l),loop(l),f<3>),m",
        pipeline.keeping(List.of("f", "l", "m")).toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"function(gvn", "gvn)"})
  void unmatchedBracketsAreAnError(String text) {
    assertThrows(MilestoneException.class, () -> Pipeline.parse(text));
  }
}
