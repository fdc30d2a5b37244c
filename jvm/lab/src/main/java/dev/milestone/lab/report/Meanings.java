package dev.milestone.lab.report;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Sites;
import dev.milestone.lab.gcc.Switch;
import dev.milestone.lab.gcc.Switches;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What each action does, in plain words, from meanings.properties. */
final class Meanings {
  private static final ResourceBundle TABLE =
      ResourceBundle.getBundle("dev.milestone.lab.report.meanings", Locale.ROOT);
  private static final Pattern NUMBERED = Pattern.compile("(.*)-(\\d+(?:x\\d+)?)");

  private Meanings() {}

  /** A sentence. An action that the table lacks is described by its kind. */
  static String of(String action, Symbols symbols) {
    Switch gcc = Switches.named(action);
    if (gcc != null) {
      return "GCC " + gcc.meaning() + ".";
    }
    String verb = Sites.verbOf(action);
    int hash = action.lastIndexOf('#');
    String site = hash < 0 ? "" : action.substring(hash + 1);
    boolean hasSite = !verb.equals(action);
    if (hasSite && (verb.equals("inline") || verb.equals("no-inline"))) {
      return (verb.equals("inline") ? "Inlines " : "Does not inline ")
          + (site.isEmpty() ? "its calls" : "call " + site)
          + (" of " + symbols.readable(subjectOf(action)) + ".");
    }
    String listed = listed(verb);
    String meaning = listed != null ? listed : byKind(action);
    return hasSite && !site.isEmpty()
        ? "On " + subjectOf(action) + " " + site + ": " + meaning + "."
        : meaning.substring(0, 1).toUpperCase(Locale.ROOT) + meaning.substring(1) + ".";
  }

  /** The callee, or "loop", of an action on one site; otherwise empty. */
  private static String subjectOf(String action) {
    return action.substring(Sites.verbOf(action).length()).replaceAll("^@|#\\d+$", "");
  }

  /** The table's entry. One that ends in "-N" stands for every number. */
  static @Nullable String listed(String verb) {
    if (TABLE.containsKey(verb)) {
      return TABLE.getString(verb);
    }
    Matcher numbered = NUMBERED.matcher(verb);
    return numbered.matches() && TABLE.containsKey(numbered.group(1) + "-N")
        ? TABLE
            .getString(numbered.group(1) + "-N")
            .replace("{N}", numbered.group(2).replace("x", " by "))
        : null;
  }

  private static String byKind(String action) {
    try {
      return switch (Catalogue.action(action).kind()) {
        case MODULE -> "changes how the whole file is optimised";
        case INLINING -> "changes what is inlined into the function";
        case IR -> "changes the optimiser's passes on the function";
        case ATTRIBUTE -> "sets an attribute that steers the code generator";
        case CODEGEN -> "changes how the function's machine code is generated";
      };
    } catch (MilestoneException unknown) {
      return "is an action of another version of Milestone";
    }
  }
}
