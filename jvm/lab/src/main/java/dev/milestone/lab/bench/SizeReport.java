package dev.milestone.lab.bench;

import dev.milestone.lab.corpus.Target;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of the size benchmark, down to each object. {@link ReportFile} stores it.
 *
 * @param options what followed the options of every row of Milestone's
 * @param rows as in {@link SizeResults}; like {@code leads}, worked out from the builds
 */
public record SizeReport(
    int version,
    Target target,
    int every,
    int threads,
    long seed,
    String options,
    List<RowSummary> rows,
    List<Lead> leads,
    @Nullable StartUp startUp,
    List<Build.Failed> failures,
    List<String> warnings,
    List<Build.Measured> builds) {
  static final int VERSION = 1;

  public SizeReport {
    options = Objects.requireNonNullElse(options, ""); // The first release stored none.
  }

  static SizeReport of(
      SizeBenchmark benchmark,
      @Nullable StartUp startUp,
      List<Build> builds,
      List<String> warnings) {
    Setup setup = benchmark.setup();
    return new SizeReport(
            VERSION,
            setup.target(),
            setup.every(),
            setup.threads(),
            benchmark.seed(),
            setup.options(),
            List.of(),
            List.of(),
            startUp,
            only(Build.Failed.class, builds),
            warnings,
            only(Build.Measured.class, builds))
        .summarised();
  }

  SizeReport summarised() {
    SizeResults results = new SizeResults(List.of(this));
    return new SizeReport(
        version,
        target,
        every,
        threads,
        seed,
        options,
        results.rows(),
        results.leads(),
        startUp,
        failures,
        warnings,
        builds);
  }

  private static <T> List<T> only(Class<T> kind, List<Build> builds) {
    return builds.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** A build of this run beside its stock. */
  Comparison comparison(Build.Measured build) {
    Build.Measured stock =
        builds.stream()
            .filter(b -> b.row() == build.row().stock() && b.project().equals(build.project()))
            .findFirst()
            .orElseThrow();
    return new Comparison(build, stock, startUp == null ? null : startUp.of(build.row()));
  }

  public String toMarkdown() {
    return new SizeResults(List.of(this)).toMarkdown();
  }
}
