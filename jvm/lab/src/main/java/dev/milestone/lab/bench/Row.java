package dev.milestone.lab.bench;

import dev.milestone.lab.corpus.Target;
import java.util.List;
import java.util.Locale;

/** One way of compiling the corpus: a row of the benchmark's tables. */
public enum Row {
  OZ(Kind.CLANG, "clang -Oz (stock)", "-Oz"),
  OS(Kind.CLANG, "clang -Os", "-Os"),
  O1(Kind.CLANG, "clang -O1", "-O1"),
  O2(Kind.CLANG, "clang -O2", "-O2"),
  O3(Kind.CLANG, "clang -O3", "-O3"),
  POLLY(Kind.CLANG, "clang -O3, Polly", "-O3 -mllvm -polly"),
  STRIPMINE(
      Kind.CLANG,
      "clang -O3, Polly stripmine",
      "-O3 -mllvm -polly -mllvm -polly-vectorizer=stripmine"),
  MERGE(Kind.CLANG, "clang -Oz, merged functions", "-Oz -Xclang -fmerge-functions"),
  GCC_OS(Kind.GCC, "gcc -Os", "-Os"),
  GCC_O3(Kind.GCC, "gcc -O3", "-O3"),
  FAST(Kind.PLUGIN, "Milestone, effort=fast", "-Oz"),
  DEFAULT(Kind.PLUGIN, "Milestone", "-Oz"),
  RANDOM(Kind.TWIN, "random search", "-Oz"),
  FIXED(Kind.TWIN, "best fixed list", "-Oz"),
  SHUFFLED(Kind.TWIN, "policy, shuffled embeddings", "-Oz");

  enum Kind {
    CLANG,
    GCC,
    /** Clang with the plugin that users load. */
    PLUGIN,
    /** The search of default effort, with something else in the policy's place. */
    TWIN
  }

  private final Kind kind;
  private final String label;
  private final String flags;

  Row(Kind kind, String label, String flags) {
    this.kind = kind;
    this.label = label;
    this.flags = flags;
  }

  Kind kind() {
    return kind;
  }

  String label() {
    return label;
  }

  List<String> flags() {
    return List.of(flags.split(" ", -1));
  }

  /** Only the host's GCC is installed for every language. */
  public boolean supports(Target target) {
    return kind != Kind.GCC || target == Target.X86_64;
  }

  /** The name on the command line and in JSON. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
