package dev.milestone.lab.gcc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.measure.StackAllowance;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.corpus.ObjectSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which of GCC's switches a file may take, and the limits that its objects keep. */
class GccFileTest {
  private static final String PLAIN = "int twice(int x) { return 2 * x; }";
  private static final String FUSIBLE =
      "double f(double a, double b, double c) { return a * b + c; }";

  @TempDir Path folder;

  private GccCompile compile(String flags, String source) throws IOException {
    Files.writeString(folder.resolve("a.c"), source + "\n");
    List<String> command = new ArrayList<>(List.of(("gcc -c a.c " + flags).split(" ", -1)));
    return GccCompile.ofDriver(command, folder);
  }

  @Test
  void gccTakesEverySwitchAndNoneChangesWhatTheSourceSees() throws IOException {
    GccCompile compile =
        compile(
            "-O2",
            """
            #if defined __OPTIMIZE_SIZE__ || defined __FAST_MATH__ || defined __NO_INLINE__ \\
                || __GCC_IEC_559 < 2 || __FINITE_MATH_ONLY__ || defined __NO_MATH_ERRNO__
            #error
            #endif
            int twice(int x) { return 2 * x; }
            """);
    GccFile file = new GccFile(compile);
    List<String> names = Switches.all().stream().map(Switch::name).toList();
    for (String name : names) {
      assertTrue(name.equals("-O2") || !file.allowed(Recipe.parse(name)).isStock(), name);
    }
    assertTrue(compile.object(new Recipe(names)).length > 0);
  }

  @Test
  void theCatalogueHoldsNothingThatChangesTheLanguageOrTheAbi() {
    String forbidden =
        "-[^Of-].*|-O(fast|g|0|1)|.*(math|fp-contract|data-races|all-constants|interposition|ipa-pta"
            + "|finite|aliasing|null-pointer|exceptions|unwind|short-(enums|wchar)|pack-struct|fomit-frame"
            + "|stack-protector|stack-clash|cf-protection|parallelize|sibling|plugin|wrapv|ssp-).*";
    Switches.all().forEach(each -> assertFalse(each.name().matches(forbidden), each.name()));
    List<Recipe> openings = new ArrayList<>(Switches.openingsForSize());
    openings.addAll(Switches.openingsForSpeed());
    for (Recipe opening : openings) {
      opening.actions().forEach(name -> assertTrue(Switches.named(name) != null, name));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-O2, -Oz -fno-jump-tables -fplugin=x, -Oz -fno-jump-tables",
    "-O2 -fjump-tables, -fno-jump-tables -fweb, -fweb",
    "-O3 --param max-unroll-times=3, --param=max-unroll-times=4 -funroll-loops, -funroll-loops",
    "-O2 -fno-tree-vectorize, -ftree-slp-vectorize, stock",
    "-O2 -falign-loops=8, -falign-loops=64, stock",
    "-Os -fomit-frame-pointer, -fno-omit-frame-pointer, stock",
    "-Os -ffixed-rbp, -fno-omit-frame-pointer, stock",
    "-O1, -O3 -fweb, -fweb",
    "-Ofast, -O3, stock"
  })
  void whatTheCommandHasDecidedStands(String flags, String wanted, String allowed)
      throws IOException {
    assertEquals(allowed, compile(flags, PLAIN).cc1().allowed(Recipe.parse(wanted)).toString());
  }

  @ParameterizedTest
  @CsvSource({"-O2 -flto, -flto", "-O2 -fsanitize=address, -fsanitize=address", "-O2 -O0, -O0"})
  void someCompilesStayStock(String flags, String reason) throws IOException {
    assertEquals(Optional.of(reason), compile(flags, PLAIN).cc1().leftStockBy());
  }

  @Test
  void bytesAreThoseThatLlvmSizePrints() throws IOException {
    GccCompile.Product stock = new GccFile(compile("-Os", "int table[9] = {1};" + PLAIN)).stock();
    Path object = Files.write(folder.resolve("a.o"), stock.object());
    assertEquals(ObjectSize.of(object).total(), stock.measurement().bytes());
  }

  private boolean takes(String flags, String source, String recipe) throws IOException {
    return new GccFile(compile(flags, source))
        .attempt(Recipe.parse(recipe), StackAllowance.HOSTED)
        .isPresent();
  }

  @ParameterizedTest
  @CsvSource({
    "-O2, true",
    "-O2 -mfma, false",
    "-O2 -mfma -ffp-contract=off, true",
    "-O2 -mfma -ffp-contract=fast, true",
    "-O2 -mfpmath=387, false",
    "-O2 -mfpmath=387 -fexcess-precision=standard, true"
  })
  void noRecipeMayRoundOtherwiseUnlessTheCommandAcceptsThat(String flags, boolean isTaken)
      throws IOException {
    assertEquals(isTaken, takes(flags, FUSIBLE, "-fno-expensive-optimizations"));
  }

  @Test
  void aRecipeMayNotFuseWhatStockKeepsApart() throws IOException {
    assertTrue(takes("-O1 -mfma", FUSIBLE, "-fweb"));
    assertFalse(takes("-O1 -mfma", FUSIBLE, "-fexpensive-optimizations"));
  }

  @Test
  void aRecipeMayNotLoseATailCall() throws IOException {
    String source =
        """
        extern int (*next[])(int), code[];
        static int fetch(int *at) { return code[(*at)++]; }
        int step(int at) { int op = fetch(&at); return next[op](at); }
        """;
    assertTrue(takes("-O2", source, "-fweb"));
    assertFalse(
        takes(
            "-O2",
            source,
            "-fno-early-inlining -fno-inline-small-functions -fno-inline-functions -fno-inline-functions-called-once"));
  }

  @Test
  void freestandingCodeMayTakeNoMoreStackThanStock() throws IOException {
    String source =
        """
        void use(char *);
        static void inner(int n) { char b[64]; for (int i = 0; i < n; i++) use(b + i), use(b); }
        int outer(int n) { inner(n); return n; }
        """;
    Recipe apart =
        Recipe.parse(
            "-fno-inline-functions-called-once -fno-inline-small-functions -fno-inline-functions");
    assertTrue(
        new GccFile(compile("-Os", source)).attempt(apart, StackAllowance.HOSTED).isPresent());
    assertFalse(
        new GccFile(compile("-Os -ffreestanding", source))
            .attempt(apart, StackAllowance.HOSTED)
            .isPresent());
  }
}
