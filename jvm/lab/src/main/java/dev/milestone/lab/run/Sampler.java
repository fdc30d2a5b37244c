package dev.milestone.lab.run;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Sets up native/run/sampler.c for a build, and turns its samples into {@link Heat}. */
final class Sampler {
  // Not a round number, so that it keeps step with no timer of the program's.
  private static final long SHORTEST_PERIOD_NANOS = 197_000;
  private static final int SAMPLES_OF_A_LONG_RUN = 2000;
  private static final int SAMPLE_BYTES = 16;
  private static final int TABLES_KEPT = 16;
  // The kernel refuses an environment variable of 128 KiB.
  private static final int LONGEST_LIST = 30_000;

  private record Image(String digest, Path place) {}

  private final Path folder;
  private final long periodNanos;
  private final Map<Image, FunctionTable> tables = new LinkedHashMap<>(TABLES_KEPT, 0.75f, true);

  Sampler(Path folder, double secondsPerRun) {
    this(folder, secondsPerRun, SHORTEST_PERIOD_NANOS);
  }

  Sampler(Path folder, double secondsPerRun, long shortestPeriodNanos) {
    this.folder = folder.toAbsolutePath();
    periodNanos =
        Math.max(shortestPeriodNanos, (long) (secondsPerRun * 1e9 / SAMPLES_OF_A_LONG_RUN));
  }

  Map<String, String> environment(Binary binary) {
    var lines = new StringBuilder();
    for (Path place : places(binary)) {
      if (lines.length() < LONGEST_LIST) {
        lines.append(folder.resolve(place).toString().replace('\n', ' ')).append('\n');
      }
    }
    return Map.of(
        "MILESTONE_SAMPLE_PERIOD", Long.toString(periodNanos),
        "MILESTONE_SAMPLE_IMAGES", lines.toString());
  }

  /** Reads an array of {@code struct Sample} from a command that took so much CPU time. */
  Heat heat(Binary binary, byte[] samples, long cpuNanos) throws IOException {
    List<Path> places = places(binary);
    Map<Heat.Symbol, Heat.Spot> functions = new HashMap<>();
    double elsewhere = cpuNanos / 1e9;
    ByteBuffer buffer = ByteBuffer.wrap(samples).order(ByteOrder.nativeOrder());
    while (buffer.remaining() >= SAMPLE_BYTES) {
      long address = buffer.getLong();
      int image = buffer.getInt();
      double seconds = buffer.getInt() / 1e9;
      // The program could have overwritten its samples.
      if (image < 0 || image >= places.size() || seconds <= 0) {
        continue;
      }
      Optional<Heat.Symbol> symbol = table(binary, places.get(image)).at(address);
      if (symbol.isPresent()) {
        functions.merge(symbol.get(), new Heat.Spot(seconds, 1), Heat.Spot::plus);
        elsewhere -= seconds;
      }
    }
    return new Heat(functions, Math.max(0, elsewhere));
  }

  private static List<Path> places(Binary binary) {
    return binary.images().keySet().stream().sorted().toList();
  }

  private FunctionTable table(Binary binary, Path place) throws IOException {
    var image = new Image(binary.digest(), place);
    FunctionTable table = tables.get(image);
    if (table == null) {
      table = FunctionTable.read(Objects.requireNonNull(binary.images().get(place)));
      tables.put(image, table);
      if (tables.size() > Math.max(TABLES_KEPT, 2 * binary.images().size())) {
        tables.remove(tables.keySet().iterator().next());
      }
    }
    return table;
  }
}
