package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.milestone.core.plan.Plan;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.learn.SeedBook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What the actions for scalar code leave alone, since no run checks them. */
final class ScalarFencesTest extends ActionWorkbench {
  @Test
  void searchBytesCallsTheLibraryOnlyWhereItIsSureToWork() throws IOException {
    assertEquals(Set.of("length"), changed("before_library.c", "", "search-bytes"));
    List<String> flags =
        List.of(
            "-DALONE",
            "-DSTART",
            "-DOWN_STRLEN",
            "-DRESOLVER",
            "-DHANDLER",
            "-mgeneral-regs-only",
            "-fno-delete-null-pointer-checks",
            "-fno-builtin-strlen");
    for (String flag : flags) {
      assertEquals(Set.of(), changed("before_library.c", flag, "search-bytes"), flag);
    }
  }

  @Test
  void searchBytesKeepsAWebAssemblyHandlerWhole() throws IOException {
    buildBoth("catch_search.cpp", "--target=wasm32-wasi -fwasm-exceptions", "search-bytes");
    assertSays(sh("llvm-objdump-19 -dr ours.o").output(), "report");
  }

  @Test
  void searchBytesStopsBeforeItsTimeGrowsWithTheSquareOfAFunction() throws IOException {
    String search = "while (text < end && *text != '<') text++; puts(text);\n";
    Path source = folder.resolve("long.c");
    Files.writeString(
        source,
        "int puts(const char *); void f(char *text, char *end) {" + search.repeat(20) + "}");
    buildBoth(source.toString(), "", "search-bytes");
    assertEquals(16, count(code("ours.o").get("f"), "memchr"));
  }

  @Test
  void classifyBytesMakesNoAddressOfASecret() throws IOException {
    assertEquals(Set.of(), changed("secrets.c", "", "classify-bytes"));
  }

  @Test
  void guessBranchesSplitsNoConditionThatStockTestsAtOnce() throws IOException {
    buildBoth("secrets.c", "", "guess-branches");
    for (String object : List.of("stock.o", "ours.o")) {
      String both = code(object).get("both");
      assertEquals(1, both.lines().filter(line -> line.matches("\\s+j(?!mp).*")).count(), both);
    }
  }

  @Test
  void theProgrammersHintsWin() throws IOException {
    assertEquals(Set.of(), changed("wishes.c", "", "classify-bytes"));
    assertFalse(changed("wishes.c", "", "guess-branches").contains("unpredictable"));
    assertEquals(Set.of(), changed("wishes.c", "", "no-runtime-unrolling no-interleaving"));
  }

  @Test
  void debugInformationChangesNoCode() throws IOException {
    String recipe = SeedBook.forScalarCode().get(0).toString();
    buildBoth("scanners.c", "", recipe);
    Map<String, String> plain = code("ours.o");
    buildBoth("scanners.c", "-g", recipe);
    assertEquals(plain, code("ours.o"));
  }

  private Set<String> changed(String program, String flags, String recipe) throws IOException {
    buildBoth(program, flags, recipe);
    return functionsThatDiffer("stock.o", "ours.o");
  }

  private void buildBoth(String program, String flags, String recipe) throws IOException {
    String all = ("-O2 -ffunction-sections " + flags).strip();
    try (Compilation clang = stopped(PROGRAMS.resolve("machine").resolve(program), all)) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, everywhere(clang, recipe), "ours.o");
    }
  }
}
