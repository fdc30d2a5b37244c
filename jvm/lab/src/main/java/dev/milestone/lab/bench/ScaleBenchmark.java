package dev.milestone.lab.bench;

import dev.milestone.core.Installation;
import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.format.Page;
import dev.milestone.lab.format.Table;
import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Measures how a compile's time and memory grow with its module, beside stock's at -Oz. */
public final class ScaleBenchmark {
  private static final int MEMORY_RATIO = 3;
  private static final long MEMORY_SLACK_KILOBYTES = 150_000_000 / 1024;

  /** One file, compiled once each way. */
  public record Result(
      Shape shape, long lines, Cost stock, Cost ours, long stockBytes, long ourBytes) {
    long boundKilobytes() {
      return MEMORY_RATIO * stock.peakKilobytes() + MEMORY_SLACK_KILOBYTES;
    }

    public boolean keepsMemoryBound() {
      return ours.peakKilobytes() <= boundKilobytes();
    }
  }

  private ScaleBenchmark() {}

  /** The options are the plugin's. The percentage scales the file. */
  public static Result measure(Shape shape, int percent, String options) throws IOException {
    try (Scratch scratch = Scratch.create()) {
      Path folder = scratch.path();
      String source = shape.source(percent);
      Files.writeString(folder.resolve("a.c"), source);
      Subprocess tools = Subprocess.in(folder).with(Map.of("MILESTONE_OPTIONS", options));
      String plugin = "-fpass-plugin=" + Installation.current().plugin().toAbsolutePath();
      Cost stock = Cost.of(tools, List.of("clang-19", "-Oz", "-c", "a.c", "-o", "stock.o"));
      Cost ours = Cost.of(tools, List.of("clang-19", "-Oz", "-c", "a.c", "-o", "ours.o", plugin));
      List<ObjectSize> sizes =
          ObjectSize.of(List.of(folder.resolve("stock.o"), folder.resolve("ours.o")));
      return new Result(
          shape, source.lines().count(), stock, ours, sizes.get(0).total(), sizes.get(1).total());
    }
  }

  public static String toMarkdown(List<Result> results) {
    Table table =
        new Table(
            "File",
            "Lines",
            "Stock CPU s",
            "CPU s",
            "Ratio",
            "Stock MB",
            "MB",
            "Bound MB",
            "Bytes");
    for (Result result : results) {
      table.add(
          result.shape().toString(),
          Long.toString(result.lines()),
          String.format(Locale.ROOT, "%.2f", result.stock().cpu()),
          String.format(Locale.ROOT, "%.2f", result.ours().cpu()),
          String.format(Locale.ROOT, "%.1fx", result.ours().cpu() / result.stock().cpu()),
          Page.megabytes(result.stock().peakKilobytes()),
          Page.megabytes(result.ours().peakKilobytes()),
          Page.megabytes(result.boundKilobytes()) + (result.keepsMemoryBound() ? "" : ", exceeded"),
          String.format(
              Locale.ROOT,
              "%+.1f%%",
              100.0 * (double) result.ourBytes() / (double) result.stockBytes() - 100));
    }
    return table.toString();
  }
}
