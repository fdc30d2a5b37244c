package dev.milestone.lab.bench;

import static dev.milestone.lab.bench.RatioCells.mean;
import static dev.milestone.lab.bench.RatioCells.worst;
import static dev.milestone.lab.format.Page.format;

import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.format.Page;
import dev.milestone.lab.format.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.jspecify.annotations.Nullable;

/** The tables of what the linked programs take: RAM, stack and time. */
record FootprintTables(SizeResults results, Page page) {
  void write() {
    List<RowSummary> rows = results.rows().stream().filter(r -> r.footprint() != null).toList();
    if (rows.isEmpty()) {
      return;
    }
    boolean timed = rows.stream().anyMatch(row -> footprint(row).time() != null);
    List<String> headings =
        new ArrayList<>(
            List.of("row", "programs", "linked", "RAM", "worst RAM", "stack", "worst stack"));
    String caption =
        "Measured, as a ratio to stock (for LTO, to stock LTO): geometric mean over the programs."
            + " RAM is data + bss. Stack is the high-water mark of one thread, from main down.";
    if (timed && counted()) {
      headings.addAll(List.of("instructions", "worst instructions"));
      caption += " Instructions are those that qemu executes in main; they are not cycles.";
    } else if (timed) {
      headings.addAll(List.of("run time", "worst run time", "control"));
      caption +=
          " Run time is main's CPU time in interleaved rounds, with a 95% interval. The control is"
              + " stock against itself in the same rounds.";
    }
    Table table = new Table(headings);
    rows.forEach(row -> table.add(cells(row).subList(0, headings.size())));
    page.section("RAM, stack and run time", caption, table);
    stock();
  }

  private boolean counted() {
    return results.target() == Target.THUMBV7EM;
  }

  private List<String> cells(RowSummary row) {
    FootprintSummary footprint = footprint(row);
    TimeRatio time = footprint.time();
    return List.of(
        row.row().label(),
        String.valueOf(footprint.ram().projects().size()),
        mean(row.linked().over(footprint.ram().projects().keySet())),
        mean(footprint.ram()),
        worstBytes(row.row(), footprint.ram(), Footprint::ram),
        mean(footprint.stack()),
        worstBytes(row.row(), footprint.stack(), Footprint::stack),
        interval(time),
        time == null ? "" : worst(time.ratio()),
        interval(footprint.control()));
  }

  /** With the difference in bytes, which a driver's large buffers hide in a ratio. */
  private String worstBytes(Row row, Ratio ratio, ToLongFunction<Footprint> bytes) {
    Build.Measured build =
        results.builds(row).stream()
            .filter(each -> each.project().equals(ratio.worstCase()))
            .findFirst()
            .orElseThrow();
    double added = (double) bytes.applyAsLong(footprint(build)) * (1 - 1 / ratio.worst());
    return worst(ratio) + (ratio.worst() == 1 ? "" : format(" (%+.0f bytes)", added));
  }

  private static String interval(@Nullable TimeRatio time) {
    if (time == null) {
      return "";
    }
    return time.low() == time.high()
        ? mean(time.ratio())
        : format("%.3f (%.3f to %.3f)", time.ratio().mean(), time.low(), time.high());
  }

  private void stock() {
    List<Build.Measured> programs =
        results.builds(Row.OZ).stream().filter(build -> build.footprint() != null).toList();
    ProjectTable table = new ProjectTable(programs);
    add(table, "RAM, bytes", programs, Footprint::ram);
    add(table, "stack, bytes", programs, Footprint::stack);
    if (programs.stream().noneMatch(build -> footprint(build).times().isEmpty())) {
      add(table, counted() ? "million instructions" : "run time, ms", programs, this::millions);
      if (!counted()) {
        add(table, "rounds", programs, footprint -> footprint.times().size());
      }
    }
    page.section("Stock's programs", "Measured, without LTO.", table);
  }

  private String millions(Footprint footprint) {
    double[] times = footprint.times().stream().mapToDouble(Long::doubleValue).toArray();
    return format("%.2f", new Median().evaluate(times) / 1e6);
  }

  private static void add(
      ProjectTable table,
      String heading,
      List<Build.Measured> builds,
      Function<Footprint, Object> cell) {
    table.add(heading, builds, build -> cell.apply(footprint(build)));
  }

  private static FootprintSummary footprint(RowSummary row) {
    return Objects.requireNonNull(row.footprint());
  }

  private static Footprint footprint(Build.Measured build) {
    return Objects.requireNonNull(build.footprint());
  }
}
