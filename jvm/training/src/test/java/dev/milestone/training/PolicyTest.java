package dev.milestone.training;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.CdfgDraft;
import dev.milestone.core.graph.Opcode;
import dev.milestone.core.graph.TypeClass;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.core.search.Proposer;
import dev.milestone.core.search.Scoreboard;
import dev.milestone.inference.Embeddings;
import dev.milestone.inference.Models;
import dev.milestone.inference.Policy;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the inference module from here, where there is a trainer to make it models. */
class PolicyTest {
  private static Models models;

  @TempDir Path folder;

  @BeforeAll
  static void train() {
    models =
        Training.run(
                "planted",
                PlantedLabels.BOOK,
                PlantedLabels.units(false),
                new TrainingOptions(1, 1),
                () -> {})
            .models();
  }

  @BeforeEach
  void write() throws IOException {
    models.write(folder);
  }

  private static Cdfg graph(int... paddings) {
    CdfgDraft draft = new CdfgDraft();
    Arrays.stream(paddings).forEach(padding -> PlantedLabels.addFunction(draft, true, padding));
    return draft.finish();
  }

  private static Embeddings embed(Policy policy, Cdfg graph) {
    return policy.embed(graph, new float[graph.functions().size()][PlantedLabels.FACTS]);
  }

  @Test
  void eachRecipeIsProposedOnceThenStockAndAnUntunableFunctionOnlyGetsStock() {
    try (Policy policy = Policy.load(folder)) {
      Proposer proposer = policy.proposer(embed(policy, graph(0, 1)));
      List<Recipe> book = policy.book().functionRecipes();
      Scoreboard board = new Scoreboard(new int[] {100, 0}, book.size() + 2);
      board.add(List.of(Recipe.parse("not-in-the-book"), Recipe.STOCK), new int[] {90, 0});
      Set<Recipe> proposed = new HashSet<>();
      for (int round = 0; round < book.size(); round++) {
        List<Recipe> recipes = proposer.functionRecipes(board);
        assertEquals(recipes, proposer.functionRecipes(board));
        assertEquals(Recipe.STOCK, recipes.get(1));
        proposed.add(recipes.get(0));
        board.add(recipes, new int[] {round % 2 == 0 ? Scoreboard.REJECTED : 95, 0});
      }
      assertEquals(Set.copyOf(book), proposed);
      assertEquals(Recipe.STOCK, proposer.functionRecipes(board).get(0));
    }
  }

  @Test
  void anEmbeddingDoesNotDependOnTheChunkThatItFallsIn() {
    int[] paddings = new int[3000];
    Arrays.fill(paddings, 2);
    paddings[700] = 50_000;
    paddings[2999] = 9;
    try (Policy policy = Policy.load(folder)) {
      Embeddings all = embed(policy, graph(paddings));
      assertArrayEquals(all.of(0), all.of(2998), 1e-5f);
      assertArrayEquals(embed(policy, graph(9)).of(0), all.of(2999), 1e-5f);
      assertArrayEquals(embed(policy, graph(50_000)).of(0), all.of(700), 1e-5f);
      assertFalse(Arrays.equals(all.of(0), all.of(2999)));
      int[] stock = new int[paddings.length];
      Arrays.fill(stock, 50);
      List<Recipe> recipes = policy.proposer(all).functionRecipes(new Scoreboard(stock, 1));
      assertEquals(recipes.get(0), recipes.get(2998));
    }
  }

  @Test
  void aModuleWithoutFunctionsOrWithoutEdgesGetsAnAnswer() {
    try (Policy policy = Policy.load(folder)) {
      Proposer empty = policy.proposer(embed(policy, graph()).shuffled(1));
      assertEquals(List.of(), empty.functionRecipes(new Scoreboard(new int[0], 3)));
      assertEquals(Recipe.STOCK, empty.moduleRecipe());

      CdfgDraft draft = new CdfgDraft();
      draft.addNode(Opcode.RET, TypeClass.VOID);
      draft.endFunction("f", 0, 0);
      Proposer lone = policy.proposer(embed(policy, draft.finish()));
      assertTrue(
          policy
              .book()
              .functionRecipes()
              .containsAll(lone.functionRecipes(new Scoreboard(new int[] {1}, 3))));
    }
  }

  @Test
  void shufflingLeavesNoFunctionItsOwnEmbedding() {
    try (Policy policy = Policy.load(folder)) {
      for (Cdfg graph : List.of(graph(0), graph(0, 1), graph(0, 1, 2, 3, 4))) {
        Embeddings own = embed(policy, graph);
        for (int function = 0; function < own.functions(); function++) {
          assertFalse(Arrays.equals(own.of(function), own.shuffled(3).of(function)));
          assertArrayEquals(own.shuffled(3).of(function), own.shuffled(3).of(function));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {Models.BOOK_FILE, Models.EMBEDDING_FILE, Models.POLICY_FILE})
  void aMissingTruncatedOrBitFlippedFileIsNamed(String name) throws IOException {
    Path file = folder.resolve(name);
    byte[] bytes = Files.readAllBytes(file);
    Files.delete(file);
    assertRefused(name, "is missing");
    Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
    assertRefused(name, "truncated");
    int inARecipe = new String(bytes, StandardCharsets.ISO_8859_1).indexOf("probe");
    bytes[inARecipe < 0 ? bytes.length / 2 : inARecipe] ^= 1;
    Files.write(file, bytes);
    assertRefused(name, "checksum");
  }

  @Test
  void aBookSavedWithCrlfAndAByteOrderMarkReadsTheSame() throws IOException {
    Path file = folder.resolve(Models.BOOK_FILE);
    Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n\r\n"));
    assertEquals(models.book(), Models.read(folder).book());
  }

  @Test
  void aNewerBookIsRefusedByNumber() throws IOException {
    Path file = folder.resolve(Models.BOOK_FILE);
    Files.writeString(
        file, Files.readString(file).replace("\"version\": " + Models.VERSION, "\"version\": 99"));
    assertRefused(Models.BOOK_FILE, "version 99");
  }

  @Test
  void networksOfTheWrongShapeAreNamedEvenWithTheRightChecksums() throws IOException {
    RecipeBook book = models.book();
    new Models(book, models.facts(), models.policy(), models.policy()).write(folder);
    assertRefused(Models.EMBEDDING_FILE, "not the network");
    new Models(book, models.facts(), models.embedding(), new byte[] {1, 2, 3}).write(folder);
    assertRefused(Models.POLICY_FILE, "not the network");
    RecipeBook shorter = new RecipeBook(book.functionRecipes(), book.moduleRecipes().subList(0, 2));
    new Models(shorter, models.facts(), models.embedding(), models.policy()).write(folder);
    assertRefused(Models.POLICY_FILE, "shape [1, 2]");
    new Models(book, 7, models.embedding(), models.policy()).write(folder);
    assertRefused(Models.BOOK_FILE, "7 facts");
  }

  private void assertRefused(String name, String cause) {
    String message =
        assertThrows(
                MilestoneException.class,
                () -> {
                  try (Policy policy = Policy.load(folder)) {
                    policy.proposer(embed(policy, graph(0))).moduleRecipe();
                  }
                })
            .getMessage();
    assertTrue(
        message.contains(folder.resolve(name).toString()) && message.contains(cause), message);
  }
}
