package dev.milestone.lab.subsequences;

import static java.util.stream.Collectors.joining;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringTokenizer;
import java.util.function.UnaryOperator;

/** A pipeline in the syntax of {@code opt -passes}, as the list of its passes. */
record Pipeline(List<Pass> passes) {
  /**
   * One run of a pass.
   *
   * @param adaptors those that it is nested in, outermost first, such as {@code function}
   * @param text its name and parameters
   */
  record Pass(List<String> adaptors, String text) {
    String name() {
      return withoutParameters(text);
    }
  }

  /** What {@code default<level>} stands for. */
  static Pipeline stock(String level) throws IOException {
    String passes = "-passes=default<" + level + ">";
    return parse(
        Subprocess.in(Path.of("."))
            .output(List.of("opt-19", passes, "-print-pipeline-passes", "-disable-output")));
  }

  static Pipeline parse(String text) {
    List<Pass> passes = new ArrayList<>();
    Deque<String> adaptors = new ArrayDeque<>();
    StringTokenizer tokens = new StringTokenizer(text.strip() + ",", "(),", true);
    String word = "";
    boolean balanced = true;
    while (balanced && tokens.hasMoreTokens()) {
      String token = tokens.nextToken();
      if (token.equals("(")) {
        // A function adaptor's parameters only manage the analyses of the whole stock pipeline.
        adaptors.addLast(word.startsWith("function<") ? "function" : word);
      } else if (token.equals(",") || token.equals(")")) {
        if (!word.isEmpty()) {
          passes.add(new Pass(List.copyOf(adaptors), word));
        }
        balanced = token.equals(",") || adaptors.pollLast() != null;
      }
      word = "(),".contains(token) ? "" : token;
    }
    if (!balanced || !adaptors.isEmpty()) {
      throw new MilestoneException("the brackets of this pipeline do not match: " + text);
    }
    return new Pipeline(passes);
  }

  private static String withoutParameters(String text) {
    int bracket = text.indexOf('<');
    return bracket < 0 ? text : text.substring(0, bracket);
  }

  List<String> names() {
    return passes.stream().map(Pass::name).toList();
  }

  /** Only the named passes, each under its adaptors. A pass that now follows itself runs once. */
  Pipeline keeping(List<String> names) {
    List<Pass> kept = new ArrayList<>();
    for (Pass pass : passes) {
      if (names.contains(pass.name())
          && (kept.isEmpty() || !kept.get(kept.size() - 1).equals(pass))) {
        kept.add(pass);
      }
    }
    return new Pipeline(kept);
  }

  Pipeline rewriting(UnaryOperator<String> text) {
    return new Pipeline(
        passes.stream().map(pass -> new Pass(pass.adaptors, text.apply(pass.text))).toList());
  }

  /** Neighbours share the adaptors that they have in common. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    List<String> open = List.of();
    for (Pass pass : passes) {
      int shared = 0;
      while (shared < Math.min(open.size(), pass.adaptors.size())
          && open.get(shared).equals(pass.adaptors.get(shared))) {
        shared++;
      }
      text.append(text.isEmpty() ? "" : ")".repeat(open.size() - shared) + ",");
      open = pass.adaptors;
      text.append(open.stream().skip(shared).map(adaptor -> adaptor + "(").collect(joining()));
      text.append(pass.text);
    }
    return text + ")".repeat(open.size());
  }
}
