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
  GCC_TUNED(Kind.TUNED_GCC, "gcc -Os, tuned", "effort=max;iterations=100"),
  FAST(Kind.PLUGIN, "Milestone, effort=fast", "effort=fast"),
  DEFAULT(Kind.PLUGIN, "Milestone", "effort=default"),
  MAX(Kind.PLUGIN, "Milestone, effort=max", "effort=max"),
  REPLAY(Kind.PLUGIN, "Milestone, replayed plan", ""),
  PROTEAN(Kind.PLUGIN, "Protean's settings", "preset=protean"),
  SCOPE_MODULE(Kind.PLUGIN, "effort=max, scope=module", "effort=max;scope=module"),
  SCOPE_CALLGRAPH(Kind.PLUGIN, "effort=max, scope=callgraph", "effort=max;scope=callgraph"),
  SCOPE_FUNCTION(Kind.PLUGIN, "effort=max, scope=function", "effort=max;scope=function"),
  RANDOM(Kind.TWIN, "random search", ""),
  FIXED(Kind.TWIN, "best fixed list", ""),
  SHUFFLED(Kind.TWIN, "policy, shuffled embeddings", ""),
  LTO(Kind.CLANG, "LTO (stock)", "-Oz -flto -ffunction-sections -fdata-sections"),
  LTO_MILESTONE(Kind.LINKER_PLUGIN, "LTO, Milestone", "effort=default"),
  LTO_MAX(Kind.LINKER_PLUGIN, "LTO, Milestone, effort=max", "effort=max");

  enum Kind {
    CLANG,
    GCC,
    /** GCC with the switches that the tuner's search for size finds for each file. */
    TUNED_GCC,
    /** Clang with the plugin that users load. */
    PLUGIN,
    /** The search of default effort, with something else in the policy's place. */
    TWIN,
    /** Stock LTO's bitcode, linked by lld with the plugin. */
    LINKER_PLUGIN
  }

  private final Kind kind;
  private final String label;

  /** A peer's flags, or else the plugin's options. */
  private final String setting;

  Row(Kind kind, String label, String setting) {
    this.kind = kind;
    this.label = label;
    this.setting = setting;
  }

  Kind kind() {
    return kind;
  }

  String label() {
    return label;
  }

  /** Whether the row is another compiler's work, with nothing of Milestone's in it. */
  boolean isPeer() {
    return kind == Kind.CLANG || kind == Kind.GCC;
  }

  /** The row that this one is compared with. */
  Row stock() {
    if (kind == Kind.TUNED_GCC) {
      return GCC_OS;
    }
    return this == LTO || kind == Kind.LINKER_PLUGIN ? LTO : OZ;
  }

  boolean usesGcc() {
    return kind == Kind.GCC || kind == Kind.TUNED_GCC;
  }

  /** Whether it is searched in the lab rather than in a user's compiler, and so has no cost. */
  boolean isSearchedApart() {
    return kind == Kind.TWIN || kind == Kind.TUNED_GCC;
  }

  List<String> flags() {
    return isPeer() ? List.of(setting.split(" ", -1)) : stock().flags();
  }

  String options() {
    return isPeer() ? "" : setting;
  }

  /** Whether the row takes tens of times as long as stock. */
  public boolean isCostly() {
    return this == PROTEAN || setting.contains("effort=max");
  }

  /** Only the host's GCC is installed for every language, and wasm-ld loads no plugin. */
  public boolean supports(Target target) {
    return usesGcc() ? target == Target.X86_64 : stock() == OZ || target != Target.WASM32;
  }

  /** The name on the command line and in JSON. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
