package dev.milestone.lab.learn.workloads;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.run.SampledRuns;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Makes a user's commands fit for labelling, so that none of them writes into the user's build. */
final class UserCommands {
  /** Sets users' programs apart from the installed ones. */
  static final String PREFIX = "user/";

  private static final Pattern CXX = Pattern.compile(".*\\.(cc|cpp|cxx|c\\+\\+|C)");
  private static final Set<String> DROPPED_PAIRS =
      Set.of("-o", "-MF", "-MT", "-MQ", "-MJ", "--serialize-diagnostics");

  /** Flags that write other files, that put off the optimiser, or that load one of their own. */
  private static final Pattern DROPPED =
      Pattern.compile(
          "-c|--|-o.+|-M[MDPG]*|-M[FTQJ].+|-Wp,-MM?D.*|--?save-temps.*|-gsplit-dwarf|-ftime-trace.*|-fstack-usage"
              + "|-fsave-optimization-record.*|-flto.*|-fpass-plugin=.*");

  private UserCommands() {}

  static Language language(Path file) {
    return CXX.matcher(file.toString()).matches() ? Language.CXX : Language.C;
  }

  /** The arguments name the source. The level becomes -O3 unless it is one for speed. */
  static List<String> compile(Language language, List<String> arguments) {
    List<String> command = new ArrayList<>(List.of(language.clang()));
    String level = "";
    for (int index = 0; index < arguments.size(); index++) {
      String argument = arguments.get(index);
      if (DROPPED_PAIRS.contains(argument)) {
        index++;
      } else if (!DROPPED.matcher(argument).matches()) {
        command.add(argument);
        level = argument.startsWith("-O") ? argument : level;
      }
    }
    if (!level.matches("-O(2|3|fast)")) {
      command.add("-O3");
    }
    command.addAll(List.of("-w", "-c"));
    return command;
  }

  /** A run command that starts with the path of the user's own executable runs ours instead. */
  static String run(String command, Path folder) throws IOException {
    if (command.contains(SampledRuns.PROGRAM)) {
      return command;
    }
    String first = command.strip().split("\\s", 2)[0];
    if (first.matches("[\\w.+-]*(/[\\w.+-]+)+")) {
      Path file = folder.resolve(first).toAbsolutePath().normalize();
      boolean isOwn =
          !first.startsWith("/") || file.startsWith(folder.toAbsolutePath().normalize());
      if (isOwn && (Files.notExists(file) || isElf(file))) {
        return SampledRuns.PROGRAM + command.strip().substring(first.length());
      }
    }
    throw new MilestoneException(
        "the run command `%s` does not name the program; write %s where its executable goes"
            .formatted(command, SampledRuns.PROGRAM));
  }

  private static boolean isElf(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(4), new byte[] {0x7f, 'E', 'L', 'F'});
    }
  }

  static Predicate<Path> glob(String glob) {
    try {
      return FileSystems.getDefault().getPathMatcher("glob:" + glob)::matches;
    } catch (IllegalArgumentException malformed) {
      throw new MilestoneException("'" + glob + "' is not a glob; correct its brackets", malformed);
    }
  }

  static Language linker(List<Source> sources) {
    return sources.stream().anyMatch(source -> source.command().get(0).equals(Language.CXX.clang()))
        ? Language.CXX
        : Language.C;
  }
}
