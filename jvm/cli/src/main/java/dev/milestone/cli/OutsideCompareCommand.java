package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.core.host.Host;
import dev.milestone.core.options.Options;
import dev.milestone.core.outside.Role;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.search.ModelInlining;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.inference.OutsideModel;
import dev.milestone.inference.Policy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone outside compare}. */
@Command(
    name = "compare",
    description = "Measures inliners for size: alone, and with the policy at default effort.",
    footer = {"%nExample:", "  milestone outside compare --inliner my.onnx -- clang-19 -Oz -c a.c"})
final class OutsideCompareCommand implements Callable<Integer> {
  @Option(
      names = "--inliner",
      paramLabel = "MODEL",
      required = true,
      description = "A model; give the option once for each.")
  private List<Path> inliners = List.of();

  @Mixin private CompilesOption compiles = new CompilesOption();
  @Mixin JsonOption json = new JsonOption();

  /** Measured bytes, by project or file and then by what compiled it. */
  private final Map<String, Map<String, Long>> bytes = new LinkedHashMap<>();

  @Override
  public Integer call() throws IOException {
    try (Policy policy = Policy.load(Installation.current().models())) {
      compiles.forEach((name, clang) -> measure(compiles.groupOf(name), clang, policy));
    }
    StringBuilder text = new StringBuilder();
    bytes.forEach(
        (group, rows) -> {
          text.append(group).append('\n');
          double stock = Math.max(1, rows.getOrDefault("stock", 0L));
          rows.forEach(
              (row, sum) ->
                  text.append(
                      String.format(
                          Locale.ROOT, "%10d %+6.2f%%  %s%n", sum, 100 * (sum / stock - 1), row)));
        });
    json.print(Map.of("bytes", bytes), text.toString());
    return 0;
  }

  private void measure(String group, Host clang, Policy policy) throws Unmeasurable {
    Options options = Options.parse("");
    SizeScorer scorer = new SizeScorer(clang, options);
    Map<String, Long> sums = bytes.computeIfAbsent(group, key -> new LinkedHashMap<>());
    sums.merge("stock", scorer.stock().bytes(), Long::sum);
    sums.merge("the policy", policy.search(scorer, options).bytes(), Long::sum);
    for (Path file : inliners) {
      try (OutsideModel model = OutsideModel.load(Role.INLINER, file)) {
        Plan plan = new ModelInlining(clang, model, scorer).addTo(scorer.start().plan()).plan();
        SizeScorer alone = Objects.requireNonNullElse(scorer.keepingCallsOf(plan), scorer);
        SizeScorer start = scorer.orSmaller(alone);
        sums.merge(file + " alone, even where larger", alone.start().bytes(), Long::sum);
        sums.merge(file + " alone", start.start().bytes(), Long::sum);
        sums.merge(file + " with the policy", policy.search(start, options).bytes(), Long::sum);
      }
    }
  }
}
