package dev.milestone.lab.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixedBooksTest {
  @TempDir Path folder;

  private static RecipeBook book(String... recipes) {
    return new RecipeBook(Stream.of(recipes).map(Recipe::parse).toList(), List.of(Recipe.STOCK));
  }

  @Test
  void aTargetGetsItsOwnOrderOrElseTheBooks() throws IOException {
    new FixedBooks(book("a", "b c"), Map.of("riscv64", book("b c", "a"))).write(folder);
    FixedBooks read = FixedBooks.read(folder, book("a", "b c"));
    assertEquals(book("b c", "a"), read.of("riscv64"));
    assertEquals(book("a", "b c"), read.of("wasm32"));
  }

  @Test
  void staleNewerAndTruncatedListsAreRefused() throws IOException {
    new FixedBooks(book("a", "b"), Map.of("riscv64", book("b", "a"))).write(folder);
    Path file = folder.resolve(FixedBooks.FILE);
    String json = Files.readString(file);
    assertRefused(book("a", "z"), "other recipes");
    Files.writeString(file, json.replace("\"version\": 1", "\"version\": 2"));
    assertRefused(book("a", "b"), "version 1");
    Files.writeString(file, json.substring(0, json.length() / 2));
    assertRefused(book("a", "b"), "truncated");
  }

  private void assertRefused(RecipeBook book, String cause) {
    String message =
        assertThrows(MilestoneException.class, () -> FixedBooks.read(folder, book)).getMessage();
    assertTrue(message.contains(FixedBooks.FILE) && message.contains(cause), message);
  }
}
