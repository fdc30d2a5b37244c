package dev.milestone.core.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.host.Host;
import dev.milestone.core.host.HostFacts;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Sorts a compile's arguments by what they mean to a plan. A flag that is not known here is taken
 * to steer the code.
 */
public final class CompileFlags {
  /** The flags of {@code clang -cc1} that are followed by a value, and have no say in the code. */
  private static final List<String> IDLE_PAIRS =
      words(
          "-o -triple -main-file-name -resource-dir -dependency-file -dependency-dot -MT -dumpdir"
              + " -ferror-limit -split-dwarf-file -split-dwarf-output -stack-usage-file"
              + " -opt-record-file -opt-record-format -opt-record-passes -serialize-diagnostic-file"
              + " -dwarf-debug-flags -record-command-line -internal-isystem"
              + " -internal-externc-isystem -isysroot -working-directory -header-include-file"
              + " -fdiagnostics-format -fdiagnostics-show-category -ivfsoverlay"
              + " -include-pch -source-date-epoch");

  private static final List<String> IDLE_PREFIXES =
      words(
          "-W -R -M -pedantic -fdiagnostics -fno-diagnostics -fcolor- -fansi- -fmessage-length"
              + " -fno-caret- -fcaret- -fshow- -fno-show- -fno-spell- -ftemplate-backtrace-"
              + " -fmacro-backtrace- -sys-header-deps -module-file-deps"
              + " -fdebug-compilation-dir -fdebug-prefix-map -fcoverage-compilation-dir"
              + " -fmacro-prefix-map -fcoverage-prefix-map -ffile-reproducible -ftime-"
              + " -disable-free -clear-ast- -disable-llvm-verifier -emit- -fgnuc-version -fskip-odr-"
              + " -fdeprecated-macro -fno-implicit-modules -nostdsysteminc -nobuiltininc"
              + " -frandom-seed -save-temps");

  private static final List<String> IDLE_WORDS = words("-cc1 -S -w -v -H -");
  private static final List<String> MACROS = words("-D -U -std=");
  private static final List<String> INCLUDES =
      words("-I -iquote -isystem -idirafter -include -imacros -cxx-isystem -c-isystem");

  /** These should leave the code alone, so a plan holds under them once it is measured again. */
  private static final List<String> MINOR_PREFIXES =
      words(
          "-debug-info- -debug-forward- -debugger- -dwarf- -g -fdebug-types- -fdebug-ranges-"
              + " -fno-dwarf- -fwarn-stack-size --compress-debug- -fno-eliminate-unused-debug-"
              + " -discard-value-names");

  private static final List<String> PLUGINS = words("-fpass-plugin= -load");
  private static final List<String> OPT_IDLE =
      words("o S f p passes load-pass-plugin disable-output");
  private static final List<String> LINKER_PREFIXES =
      words("plugin-opt lto- mllvm shared pie no-pie relocatable gc-sections icf O");
  private static final List<String> LINKER_IDLE =
      words(
          "mllvm=-pass-remarks plugin-opt=jobs plugin-opt=dwo_dir plugin-opt=cache- plugin-opt=obj-path"
              + " plugin-opt=opt-remarks plugin-opt=-pass-remarks plugin-opt=-debugger- lto-obj-path");

  private final HostFacts facts;
  private final List<String> steering = new ArrayList<>();
  private final List<String> minor = new ArrayList<>();
  private final List<String> preprocessor = new ArrayList<>();
  private boolean opaque;

  public static CompileFlags of(Host host) {
    CompileFlags flags = new CompileFlags(host.facts());
    // Clang passes lld the same level for -O2, -Os and -Oz, so only the IR tells them apart.
    if (host.facts().isLinker() && host.sizeLevel() > 0) {
      flags.steering.add(host.sizeLevel() == 1 ? "-Os" : "-Oz");
    }
    return flags;
  }

  CompileFlags(HostFacts facts) {
    this.facts = facts;
    opaque = facts.profile() != HostFacts.Profile.NONE;
    if (facts.isClang()) {
      sortClang(facts.clangArguments());
      if (!facts.generatesCode()) {
        steering.add("-emit-llvm");
      }
    } else if (facts.isLinker()) {
      sortLinker(facts.linkerArguments());
    } else {
      sortOpt(processArguments());
    }
  }

  /** Where this compile's entry belongs, in a plan at the anchor. */
  public Origin origin(Anchor anchor) {
    StringBuilder text = new StringBuilder(minor.toString());
    for (String flag : preprocessor) {
      text.append(portable(flag, anchor)).append('\n');
    }
    return new Origin(
        anchor.file(facts.source()),
        facts.triple(),
        String.join(" ", steering),
        Digest.of(text.toString()));
  }

  /** Every flag on which a measurement of a given module depends. */
  public String measuredUnder() {
    return facts.triple() + steering + minor + facts.generatesCode();
  }

  boolean isLink() {
    return facts.isLinker();
  }

  /** Whether the code depends on a file that no digest covers, such as a profile or a plugin. */
  public boolean isOpaque() {
    return opaque;
  }

  private void sortClang(List<String> arguments) {
    Set<String> plugins = new HashSet<>();
    for (int index = 0; index < arguments.size(); index++) {
      String flag = arguments.get(index);
      String next = index + 1 < arguments.size() ? arguments.get(index + 1) : "";
      if (flag.equals("-x")) {
        // The source follows its language.
        index += 2;
      } else if (IDLE_PAIRS.contains(flag)) {
        index++;
      } else if (startsWithAny(flag, PLUGINS)) {
        String file = flag.equals("-load") ? arguments.get(++index) : flag;
        plugins.add(file.substring(Math.max(file.lastIndexOf('/'), file.indexOf('=')) + 1));
      } else if (INCLUDES.contains(flag) || MACROS.contains(flag)) {
        preprocessor.add(flag + " " + next);
        index++;
      } else if (flag.startsWith("-I")) {
        preprocessor.add("-I " + flag.substring(2));
      } else if (startsWithAny(flag, MACROS)) {
        preprocessor.add(flag.substring(0, 2) + " " + flag.substring(2));
      } else if (startsWithAny(flag, MINOR_PREFIXES)) {
        minor.add(flag);
      } else if (flag.equals("-mllvm") && next.startsWith("-generate-")) {
        minor.add(arguments.get(++index));
      } else if (flag.equals("-target-feature")) {
        // RISC-V lists the hundreds that it lacks.
        (next.startsWith("+") ? steering : minor).add(arguments.get(++index));
      } else if (flag.equals("-mllvm")) {
        steer(flag);
        steer(next);
        index++;
      } else if (!IDLE_WORDS.contains(flag) && !startsWithAny(flag, IDLE_PREFIXES)) {
        steer(flag);
      }
    }
    opaque |= plugins.size() > 1;
  }

  /** Of lld's many arguments, few reach LTO. The module itself shows what is exported. */
  private void sortLinker(List<String> arguments) {
    for (int index = 1; index < arguments.size(); index++) {
      String name = optionName(arguments.get(index));
      if (name.equals("mllvm") && index + 1 < arguments.size()) {
        index++;
        if (!arguments.get(index).contains("pass-remarks")) {
          steer(arguments.get(index));
        }
      } else if ((name.equals("r") || startsWithAny(name, LINKER_PREFIXES))
          && !startsWithAny(name, LINKER_IDLE)) {
        steer(arguments.get(index));
      }
    }
  }

  private void sortOpt(List<String> arguments) {
    boolean awaitsValue = false;
    for (String argument : arguments.subList(1, arguments.size())) {
      opaque |= argument.startsWith("@");
      String name = optionName(argument).split("=", 2)[0];
      boolean steers =
          name.isEmpty()
              ? awaitsValue && argument.length() > 1 && argument.indexOf('.') < 0
              : !OPT_IDLE.contains(name) && !name.startsWith("pass-remarks");
      if (steers) {
        steer(argument);
      }
      awaitsValue = steers && !name.isEmpty() && argument.indexOf('=') < 0;
    }
  }

  /** opt tells a plugin nothing of its arguments. */
  private List<String> processArguments() {
    try (InputStream in = new FileInputStream("/proc/self/cmdline")) {
      return List.of(new String(in.readAllBytes(), UTF_8).split("\0", -1));
    } catch (IOException noProcFolder) {
      opaque = true;
      return List.of("opt");
    }
  }

  /** Without its dashes; empty if the argument is no option. */
  private static String optionName(String argument) {
    return argument.startsWith("-") ? argument.substring(argument.startsWith("--") ? 2 : 1) : "";
  }

  private void steer(String flag) {
    boolean namesFile = flag.indexOf('/') >= 0;
    opaque |= namesFile;
    String kept = namesFile ? flag.substring(0, flag.indexOf('=') + 1) : flag;
    if (!kept.isEmpty() && kept.indexOf('/') < 0) {
      steering.add(kept);
    }
  }

  /** The flag with its path, or a macro's absolute path, as seen from the anchor. */
  private static String portable(String flag, Anchor anchor) {
    int space = flag.indexOf(' ');
    if (INCLUDES.contains(flag.substring(0, space))) {
      return flag.substring(0, space + 1) + anchor.folder(flag.substring(space + 1));
    }
    int slash = flag.indexOf('/');
    if (slash < 0 || "=\"< ".indexOf(flag.charAt(slash - 1)) < 0) {
      return flag;
    }
    int quote = flag.indexOf('"', slash);
    int end = quote < 0 ? flag.length() : quote;
    return flag.substring(0, slash)
        + anchor.folder(flag.substring(slash, end))
        + flag.substring(end);
  }

  private static boolean startsWithAny(String flag, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (flag.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
