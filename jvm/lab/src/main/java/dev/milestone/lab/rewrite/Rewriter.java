package dev.milestone.lab.rewrite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Objective;
import dev.milestone.lab.run.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The user's command, under the protocol of docs/rewriters.md. Texts have a char for each byte, so
 * that any encoding passes through.
 *
 * @param folder where it runs
 * @param input a file of ours, for its standard input
 */
record Rewriter(RewriteSettings settings, Objective objective, Path folder, Path input) {
  private static final int MOST_BYTES = 4 << 20;
  private static final int MOST_FUNCTIONS = 20;
  private static final int MOST_FEEDBACK = 20_000;
  private static final List<Integer> CANNOT_START = List.of(126, 127);
  private static final String BOM = "\357\273\277";
  private static final Pattern FENCE = Pattern.compile("(?md)^ {0,3}```.*\n?");

  /** The new text of a file, or a {@link Refusal}. Only the very first call can end the run. */
  String ask(HotFile file, String text, int attempt, String lastFailure, boolean isFirst)
      throws IOException {
    Files.writeString(input, text, ISO_8859_1);
    String feedback = lastFailure.replace('\0', ' ');
    Map<String, String> variables =
        Map.of(
            "MILESTONE_INPUT", input.toString(),
            "MILESTONE_FILE", file.name(),
            "MILESTONE_HOT", functions(file),
            "MILESTONE_OBJECTIVE", objective.toString(),
            "MILESTONE_ATTEMPT", Integer.toString(attempt),
            "MILESTONE_FAILURE", feedback.substring(0, Math.min(feedback.length(), MOST_FEEDBACK)));
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    Shell.Result result =
        new Shell(folder)
            .read(
                "exec <\"$MILESTONE_INPUT\"; " + settings.command(),
                variables,
                settings.timeout(),
                chunk -> {
                  reply.writeBytes(chunk);
                  if (reply.size() > MOST_BYTES) {
                    throw new Refusal("the rewriter printed over " + (MOST_BYTES >> 20) + " MiB");
                  }
                });
    if (isFirst && CANNOT_START.contains(result.status())) {
      throw new MilestoneException(
          "--rewriter `%s` cannot be started; check its path and its permissions:\n%s"
              .formatted(settings.command(), result.transcript()));
    }
    if (!result.succeeded()) {
      throw new Refusal(
          ("the rewriter " + result.ending())
              + (result.errors().bytes() == 0 ? "" : ":\n" + result.transcript()));
    }
    String code = unfenced(reply.toString(ISO_8859_1), text);
    if (code.isBlank()) {
      throw new Refusal("the rewriter printed no text");
    }
    return savedLike(text, code);
  }

  private static String functions(HotFile file) {
    return file.functions().entrySet().stream()
        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
        .limit(MOST_FUNCTIONS)
        .map(each -> String.format(Locale.ROOT, "%.1f%% %s", 100 * each.getValue(), each.getKey()))
        .collect(Collectors.joining("\n"));
  }

  /** The source may have fences of its own, in comments. */
  static String unfenced(String reply, String source) {
    List<MatchResult> fences = FENCE.matcher(reply).results().toList();
    long added = fences.size() - FENCE.matcher(source).results().count();
    if (added <= 0) {
      return reply;
    }
    if (added != 2) {
      throw new Refusal("the reply is not the whole file in one closed Markdown fence");
    }
    return reply.substring(fences.get(0).end(), fences.get(fences.size() - 1).start());
  }

  /** With the source's line ends and byte order mark, so that the patch shows only real edits. */
  static String savedLike(String source, String code) {
    String plain = code.replaceFirst("^" + BOM, "").replace("\r\n", "\n");
    if (!source.endsWith("\n")) {
      plain = plain.replaceFirst("\n\\z", "");
    } else if (!plain.endsWith("\n")) {
      plain += "\n";
    }
    return (source.startsWith(BOM) ? BOM : "")
        + (source.contains("\r\n") ? plain.replace("\n", "\r\n") : plain);
  }
}
