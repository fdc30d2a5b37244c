package dev.milestone.core.plan;

import static dev.milestone.core.plan.Step.Point.INLINER;
import static dev.milestone.core.plan.Step.Point.VECTORISER;

import dev.milestone.core.plan.Action.Kind;
import dev.milestone.core.plan.Action.Needs;
import dev.milestone.core.plan.Step.Verb;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Actions on one call site or one loop, such as {@code inline@parse#2} and {@code no-lsr@loop#1}.
 *
 * <p>Both count within their function, so an edit elsewhere leaves them alone. A call site is the
 * n-th call of that callee which the inliner meets; without a number, it is every one. A loop is
 * the n-th in the order of the function's blocks, with inlined loops among them.
 */
public final class Sites {
  static final char MARK = '@';

  private static final String LOOP = "loop";

  /** Inlines all but the very largest callees. */
  private static final int HIGH_THRESHOLD = 3000;

  /** The actions of the catalogue that are made of loop passes, and so can be kept to one loop. */
  private static final List<String> NARROWED =
      List.of(
          "no-lsr",
          "no-licm",
          "no-indvars",
          "no-unswitch",
          "no-idiom",
          "rotate",
          "licm",
          "indvars");

  /** The actions that stand in for a pragma. */
  private static final List<String> HINTED =
      List.of(
          "no-unroll",
          "unroll",
          "unroll-2",
          "unroll-4",
          "vectorise-4",
          "vectorise-8",
          "interleave-2",
          "no-vectorise",
          "distribute");

  /** The hints that a search for speed tries, on one loop or on all the innermost ones. */
  static final List<String> SPEED_HINTS =
      List.of(
          "interleave-4",
          "vectorise-4",
          "unroll-4",
          "vectorise-8",
          "vectorise-2",
          "no-vectorise",
          "unroll-2",
          "unroll-8",
          "interleave-2",
          "interleave-8",
          "vectorise-16");

  private Sites() {}

  /** For a site of 0, every call of the callee. */
  public static String inlining(String callee, int site, boolean inline) {
    return (inline ? "inline" : "no-inline") + MARK + callee + (site == 0 ? "" : "#" + site);
  }

  /** Whether a recipe, whose actions stand between spaces, can name this callee. */
  public static boolean canName(String callee) {
    return !callee.isEmpty() && callee.indexOf(' ') < 0 && callee.indexOf('#') < 0;
  }

  /** What can be done to a single loop: the first argument of {@link #onLoop}. */
  public static List<String> loopActions() {
    List<String> names = new ArrayList<>(NARROWED);
    names.addAll(HINTED);
    return names;
  }

  public static String onLoop(String action, int site) {
    return action + MARK + LOOP + "#" + site;
  }

  /** The action's name up to its site. */
  public static String verbOf(String action) {
    int mark = action.indexOf(MARK);
    return mark < 0 ? action : action.substring(0, mark);
  }

  /** Whether the action is on this call, or for a site of 0 on any call of the callee. */
  public static boolean decides(String action, String callee, int site) {
    Step step = Catalogue.action(action).steps().get(0);
    return step.verb() == Verb.INLINE_THRESHOLD
        && step.text().equals(callee)
        && (site == 0 || step.site() == site);
  }

  /** Null if the name is not that of such an action. */
  static @Nullable Action named(String name) {
    int mark = name.indexOf(MARK);
    int hash = name.indexOf('#');
    if (mark < 0 || (hash >= 0 && hash < mark)) {
      return null;
    }
    String verb = name.substring(0, mark);
    String subject = name.substring(mark + 1, hash < 0 ? name.length() : hash);
    int site = hash < 0 ? 0 : ordinal(name.substring(hash + 1));
    if (site >= 0 && canName(subject) && (verb.equals("inline") || verb.equals("no-inline"))) {
      int threshold = verb.equals("inline") ? HIGH_THRESHOLD : -1;
      Step step = new Step(Verb.INLINE_THRESHOLD, INLINER, subject, threshold, site);
      return new Action(name, Kind.INLINING, List.of(step));
    }
    if (site <= 0 || !subject.equals(LOOP)) {
      return null;
    }
    if (HINTED.contains(verb) || SPEED_HINTS.contains(verb)) {
      return new Action(name, Kind.IR, Needs.LOOP, hinted(verb, site));
    }
    if (NARROWED.contains(verb)) {
      Action whole = Catalogue.action(verb);
      return new Action(name, whole.kind(), Needs.LOOP, List.of(whole.steps().get(0).at(site)));
    }
    return null;
  }

  /** -1 unless the text is a number from 1. */
  private static int ordinal(String text) {
    try {
      int number = Integer.parseInt(text);
      return number > 0 ? number : -1;
    } catch (NumberFormatException notANumber) {
      return -1;
    }
  }

  static List<Step> hinted(String action, int site) {
    String canonical = "loop-simplify,lcssa,";
    String unroller = canonical + "loop-unroll<O2;no-partial;no-runtime>";
    String vectoriser =
        "loop(loop-rotate<no-header-duplication>),"
            + "loop-vectorize<interleave-forced-only;vectorize-forced-only>";
    int count = ordinal(action.substring(action.indexOf('-') + 1));
    return switch (action) {
      case "no-unroll" ->
          List.of(
              new Step(Verb.SKIP, INLINER, "LoopFullUnrollPass", 0, site),
              hint("unroll.disable", 1, "", site));
      case "unroll" -> List.of(hint("unroll.enable", 1, unroller, site));
      case "unroll-2", "unroll-4", "unroll-8" ->
          List.of(hint("unroll.count", count, unroller, site));
      case "vectorise-2", "vectorise-4", "vectorise-8", "vectorise-16" ->
          List.of(hint("vectorize.width", count, vectoriser, site));
      case "interleave-2", "interleave-4", "interleave-8" ->
          List.of(hint("interleave.count", count, vectoriser, site));
      case "no-vectorise" -> List.of(hint("isvectorized", 1, "", site));
      case "distribute" ->
          List.of(hint("distribute.enable", 1, canonical + "loop-distribute", site));
      default -> throw new IllegalArgumentException(action + " is not a hint");
    };
  }

  private static Step hint(String name, int value, String pipeline, int site) {
    return new Step(Verb.HINT, VECTORISER, "llvm.loop." + name + " " + pipeline, value, site);
  }
}
