package dev.milestone.lab.gcc;

import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.Digest;
import dev.milestone.core.recording.Origin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A command of GCC's compiler proper, cc1 or cc1plus. Unlike the driver's it has one source, and
 * its flags are spelt out. Every file of a replayed build loads this class, so it has no lambdas.
 */
public record Cc1(List<String> words) {
  /** The flags whose value is the next word, and that only say where to write. */
  private static final List<String> OUTPUTS =
      list("-o -MD -MMD -MF -MQ -MT -dumpbase -dumpbase-ext -dumpdir -auxbase -auxbase-strip");

  private static final List<String> FOLDERS = list("-I -isystem -iquote -idirafter");
  private static final List<String> WITH_VALUES =
      list(
          "-D -U -A -F -include -imacros -imultiarch -imultilib -iprefix -isysroot -iwithprefix"
              + " -iwithprefixbefore -aux-info --param");

  /** How the flags begin that write a file beside the object, other than its dependencies. */
  private static final List<String> REPORTS =
      list("-fstack-usage -fcallgraph-info -fdump- -fopt-info -fsave-optimization-record");

  /** How the -f flags begin that steer no code. */
  private static final List<String> IDLE =
      list(
          "-fdiagnostics- -fno-diagnostics- -fmessage-length -fmax-errors -ffile-prefix-map"
              + " -fdebug-prefix-map -fmacro-prefix-map -frandom-seed -fpch-");

  /** Under these the code is made elsewhere, counts or checks itself, or is not one object. */
  private static final List<String> LEFT_STOCK =
      list(
          "-flto -fsanitize -fprofile- -fauto-profile -fbranch-probabilities -ftest-coverage"
              + " -finstrument-functions -pg -gsplit-dwarf -fplugin -fpreprocessed -fmodules");

  /** With these the user has accepted that rounding depends on the optimiser. */
  private static final List<String> ANY_ROUNDING =
      list(
          "-ffp-contract=fast -fexcess-precision=fast -ffast-math -funsafe-math-optimizations -Ofast");

  /** These levels agree on what the language means. -O1 assumes less, and -Ofast more. */
  private static final List<String> LIKE_LEVELS = list("-O2 -O3 -Os -Oz");

  private static List<String> list(String words) {
    return List.of(words.split(" ", -1));
  }

  private static boolean beginsAs(String word, List<String> starts) {
    for (String start : starts) {
      if (word.startsWith(start)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a program that the driver runs is the compiler of C or C++. */
  public static boolean isOne(String program) {
    return program.endsWith("/cc1") || program.endsWith("/cc1plus");
  }

  /** The words after the program's, each flag together with its value. */
  private List<List<String>> arguments() {
    List<List<String>> arguments = new ArrayList<>();
    for (int index = 1; index < words.size(); ) {
      String word = words.get(index);
      boolean hasValue =
          OUTPUTS.contains(word) || FOLDERS.contains(word) || WITH_VALUES.contains(word);
      int end = Math.min(words.size(), index + (hasValue ? 2 : 1));
      arguments.add(words.subList(index, end));
      index = end;
    }
    return arguments;
  }

  /** The flags that steer the code, in their order. */
  private List<String> flags() {
    List<String> flags = new ArrayList<>();
    for (List<String> argument : arguments()) {
      String flag = String.join("=", argument);
      if (beginsAs(flag, List.of("-O", "-f", "-m", "-std=", "--param="))
          && !beginsAs(flag, IDLE)
          && !beginsAs(flag, REPORTS)) {
        flags.add(flag);
      }
    }
    return flags;
  }

  /** Empty for standard input. */
  public String source() {
    for (List<String> argument : arguments()) {
      if (!beginsAs(argument.get(0), List.of("-", "@"))) {
        return argument.get(0);
      }
    }
    return "";
  }

  private String level() {
    String level = "-O0";
    for (String flag : flags()) {
      level = flag.startsWith("-O") ? flag : level;
    }
    return level;
  }

  /** The flag for whose sake the compile takes no switch, if any. */
  public Optional<String> leftStockBy() {
    for (List<String> argument : arguments()) {
      String word = argument.get(0);
      if (beginsAs(word, LEFT_STOCK) || word.equals("-p") || word.equals("-E")) {
        return Optional.of(word);
      }
    }
    return level().equals("-O0") || level().equals("-Og") ? Optional.of(level()) : Optional.empty();
  }

  /** Whether it writes a report that only a real compile can give. */
  public boolean writesReports() {
    return hasFlag(REPORTS) || words.contains("-aux-info");
  }

  /** Whether the object may hold the command's flags, as debug information does. */
  boolean recordsFlags() {
    return hasFlag(List.of("-g", "-frecord-gcc-switches"));
  }

  boolean acceptsAnyRounding() {
    return hasFlag(ANY_ROUNDING);
  }

  private boolean hasFlag(List<String> starts) {
    for (List<String> argument : arguments()) {
      if (beginsAs(argument.get(0), starts)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the code may run with no operating system. */
  public boolean isFreestanding() {
    return words.contains("-ffreestanding") || !words.get(0).contains("linux");
  }

  /** The same compile, reading the same files and naming none to write. */
  public List<String> withoutOutputs() {
    List<String> command = new ArrayList<>(words.subList(0, 1));
    for (List<String> argument : arguments()) {
      String word = argument.get(0);
      if (!OUTPUTS.contains(word)
          && !beginsAs(word, REPORTS)
          && !beginsAs(word, List.of("-M", "-aux-info", "-fmessage-length"))) {
        command.addAll(argument);
      }
    }
    return command;
  }

  /** The recipe without the switches on which this command has had its own say. */
  Recipe allowed(Recipe recipe) {
    Set<String> decided = new HashSet<>();
    for (String flag : flags()) {
      decided.add(Switch.settingOf(flag));
    }
    List<String> names = new ArrayList<>();
    for (String name : Switches.recipeOf(recipe.actions()).actions()) {
      Switch each = Switches.named(name);
      if (each != null && allows(each, decided)) {
        names.add(name);
      }
    }
    return new Recipe(names);
  }

  private boolean allows(Switch each, Set<String> decided) {
    if (each.setting().equals(Switch.LEVEL)) {
      return LIKE_LEVELS.contains(level()) && !level().equals(each.name());
    }
    boolean free = !decided.contains(each.setting());
    for (String other : each.yieldsTo()) {
      free &= !decided.contains(other);
    }
    return free;
  }

  /** What follows the command for an allowed recipe. The source sees its own level's macros. */
  List<String> switches(Recipe recipe) {
    List<String> switches = new ArrayList<>(recipe.actions());
    for (String name : recipe.actions()) {
      if (name.startsWith("-O") && isForSize(name) != isForSize(level())) {
        switches.add((isForSize(name) ? "-U" : "-D") + "__OPTIMIZE_SIZE__");
      }
    }
    return switches;
  }

  private static boolean isForSize(String level) {
    return level.equals("-Os") || level.equals("-Oz");
  }

  /** Which entry of a plan at the anchor belongs to this compile, as made by that compiler. */
  Origin origin(Anchor anchor, String compiler) {
    List<String> variant = new ArrayList<>();
    for (List<String> argument : arguments()) {
      String word = argument.get(0);
      if (FOLDERS.contains(word)) {
        variant.add(anchor.folder(argument.get(argument.size() - 1)));
      } else if (beginsAs(word, List.of("-D", "-U", "-g"))) {
        variant.addAll(argument);
      }
    }
    return new Origin(
        anchor.file(source()),
        compiler,
        String.join(" ", flags()),
        Digest.of(String.join("\n", variant)));
  }
}
