package dev.milestone.lab.gcc;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.measure.Reference;
import dev.milestone.core.measure.StackAllowance;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.Origin;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.core.search.StandardLibrary;
import dev.milestone.lab.gcc.GccCompile.Product;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One source under GCC: the recipes that it may take, and their objects within the limits. */
public final class GccFile {
  /** A candidate may take this many times as long as stock to compile, and half a minute more. */
  private static final int TIMES_STOCK = 30;

  private static final Pattern OPTION = Pattern.compile("(?m)^  (-[-\\w=]+)");

  private final GccCompile compile;
  private final Product stock;
  private final Duration limit;
  private final Set<String> known;

  /** Measures stock. */
  public GccFile(GccCompile compile) throws IOException {
    this.compile = compile;
    known = knownTo(compile);
    long start = System.nanoTime();
    stock = compile.measure(Recipe.STOCK, Duration.ofHours(1));
    limit = Duration.ofSeconds(30).plusNanos(TIMES_STOCK * (System.nanoTime() - start));
  }

  private static Set<String> knownTo(GccCompile compile) throws IOException {
    String program = compile.cc1().words().get(0);

    List<String> question =
        List.of(program, "-quiet", "--help=common", "--help=params", "-o", "/dev/null");
    Set<String> known =
        OPTION
            .matcher(Subprocess.in(compile.folder()).run(question).output())
            .results()
            .map(GccFile::nameIn)
            .collect(Collectors.toSet());
    if (!known.contains("callgraph-info")) {
      throw new MilestoneException(
          program + " lacks -fcallgraph-info, so its stack cannot be checked; use GCC 10 or later");
    }

    return known;
  }

  private static String nameIn(MatchResult option) {
    return option.group(1).startsWith("-O") ? option.group(1) : Switch.settingOf(option.group(1));
  }

  public Product stock() {
    return stock;
  }

  /** Why it takes no recipe, if so. */
  public Optional<String> closure() {
    return mayRoundOtherwise(stock)
        ? Optional.of(
            "GCC fuses or widens floating point there, so other switches could change the results;"
                + " forbid that with -ffp-contract=off (-fexcess-precision=standard on the x87),"
                + " or accept it with -ffp-contract=fast")
        : Optional.empty();
  }

  private boolean mayRoundOtherwise(Product product) {
    return product.roundsByChance() && !compile.cc1().acceptsAnyRounding();
  }

  /** The recipe without the switches that this GCC lacks, or that the command has decided. */
  public Recipe allowed(Recipe recipe) {
    List<String> names = new ArrayList<>(recipe.actions());
    // -Oz is -Os and a little more, and came with GCC 12.
    names.replaceAll(name -> name.equals("-Oz") && !known.contains(name) ? "-Os" : name);
    names.removeIf(name -> !name.startsWith("-O") && !known.contains(Switch.settingOf(name)));
    return compile.cc1().allowed(new Recipe(names));
  }

  /**
   * Measures an allowed recipe. Empty if GCC fails or hangs under it, or the object breaks a limit.
   *
   * @param hosted the allowance unless the code is freestanding
   */
  public Optional<Product> attempt(Recipe recipe, StackAllowance hosted) throws IOException {
    if (mayRoundOtherwise(stock)) {
      return Optional.empty();
    }
    Product product;
    try {
      product = compile.measure(recipe, limit);
    } catch (MilestoneException refused) {
      return Optional.empty();
    }
    Measurement object = product.measurement();
    Reference reference =
        compile.cc1().isFreestanding()
            ? new Reference(stock.measurement(), StackAllowance.BARE_METAL)
            : new Reference(stock.measurement(), hosted, StandardLibrary.among(object.imports()));
    return !mayRoundOtherwise(product) && reference.compare(object).objection().isEmpty()
        ? Optional.of(product)
        : Optional.empty();
  }

  /** The bytes that the user's command gives under the recipe of this product. */
  public byte[] object(Recipe recipe, Product product) throws IOException {
    return compile.cc1().recordsFlags() ? compile.object(recipe) : product.object();
  }

  /** The words that give an allowed recipe, after the user's command. */
  public List<String> switches(Recipe recipe) {
    return compile.cc1().switches(recipe);
  }

  /** The sealed entry of a recipe that was measured, for a plan at the anchor. */
  public RecordedModule entry(Anchor anchor, Objective objective, Recipe recipe, long bytes)
      throws IOException {
    Preprocessed input =
        Preprocessed.of(compile.cc1(), compile.folder().toFile(), compile.environment());
    Origin origin =
        compile.cc1().origin(anchor.seenFrom(compile.folder().toFile()), input.compiler());
    RecordedModule.Measured measured =
        new RecordedModule.Measured(bytes, stock.measurement().bytes(), input.seal(origin, recipe));
    return new RecordedModule(origin, objective, List.of(), "", measured, recipe, new TreeMap<>());
  }
}
