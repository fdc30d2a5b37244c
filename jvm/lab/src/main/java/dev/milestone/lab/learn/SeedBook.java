package dev.milestone.lab.learn;

import dev.milestone.core.plan.Recipe;
import java.util.List;
import java.util.stream.Stream;

/** The recipes that are measured on each workload, and so those that the models can choose. */
public final class SeedBook {
  /** Each was the best, or nearly so, on several of the train kernels under {@code tune}. */
  private static final List<String> NESTS =
      List.of(
          "polly polly-jam-4x2 version",
          "polly polly-jam-4x2 polly-reschedule polly-rows-64 version",
          "polly polly-jam-8 polly-keep-inner polly-reschedule version",
          "polly polly-jam-8 polly-fuse version",
          "polly polly-jam-4x4 polly-inner-sum version",
          "polly polly-jam-16 polly-inner-sum version",
          "polly polly-jam-4 polly-keep-inner polly-fuse-all version",
          "polly polly-jam-2 version",
          "polly polly-reschedule polly-rows-16 interleave-4",
          "polly version split",
          "version split",
          "version split vectorise-16",
          "interleave-4",
          "unroll-4");

  /** A tight loop's time can turn on where it lies, which no model could tell from the IR. */
  private static final Recipe ALIGNED = Recipe.parse("align-function align-loops-64");

  /**
   * What gained on most real programs and lost little on any. Leaving out unrolling and
   * interleaving gained them no more, and cost numeric loops up to 16%.
   */
  private static final String ALL_ROUND =
      "classify-bytes search-bytes guess-branches layout-by-distance more-threading keep-cmov no-slp";

  private static final List<String> SCALAR =
      List.of(ALL_ROUND, ALL_ROUND + " inline-in-loops inline-500");

  /** From the mildest to the smallest. The last is the size policy's most useful recipe. */
  private static final List<String> SMALL =
      List.of(
          "no-late-unrolling no-unswitch",
          "no-loop-vectoriser no-late-unrolling no-full-unrolling no-unswitch inline-40",
          "for-size",
          "for-size flat-frequencies frame-pointer no-first-simplifycfg no-gvn no-jump-tables"
              + " no-late-simplifycfg no-list-scheduler no-lsr no-machine-licm no-reassociate"
              + " no-scheduler no-type-promotion place-blocks reassign-registers"
              + " merge-blocks-first");

  private SeedBook() {}

  /** Those that restructure loops. */
  public static List<Recipe> forNests() {
    return NESTS.stream().map(text -> Recipe.parse(text).plus(ALIGNED)).toList();
  }

  /** Those that change branches, inlining and layout. */
  public static List<Recipe> forScalarCode() {
    return Stream.concat(SCALAR.stream().map(Recipe::parse), Stream.of(ALIGNED)).toList();
  }

  /** Those that trade time for bytes. */
  public static List<Recipe> forSize() {
    return SMALL.stream().map(Recipe::parse).toList();
  }

  public static List<Recipe> all() {
    return Stream.of(forNests(), forScalarCode(), forSize()).flatMap(List::stream).toList();
  }
}
