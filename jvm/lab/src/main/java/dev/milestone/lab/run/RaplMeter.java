package dev.milestone.lab.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;

/**
 * RAPL, through the kernel's powercap files. It sums the packages and their DRAM. Core and uncore
 * lie within a package, psys contains the packages, and intel-rapl-mmio repeats one.
 */
final class RaplMeter implements Meter {
  private static final int ATTEMPTS = 20;

  private static final class Counter {
    private final Path file;
    private final long range;
    private long last;

    Counter(Path domain) throws IOException {
      file = domain.resolve("energy_uj");
      range = number(domain.resolve("max_energy_range_uj"));
      last = number(file);
    }

    long advance() throws IOException {
      long before = last;
      last = number(file);
      return last >= before ? last - before : Math.max(0, range - before) + last;
    }
  }

  private final List<Counter> counters = new ArrayList<>();
  private long microjoules;

  private RaplMeter() {}

  /**
   * Empty where the machine has no RAPL.
   *
   * @throws IOException if it has, but a domain cannot be read: part of the sum would mislead
   */
  static Optional<Meter> open(Path powercap) throws IOException {
    Map<String, Path> domains = new TreeMap<>();
    findDomains(powercap, 3, domains);
    List<Path> chosen = named(domains, "package.*");
    chosen.addAll(named(domains, chosen.isEmpty() ? "psys.*" : "dram"));
    var meter = new RaplMeter();
    for (Path domain : chosen) {
      meter.counters.add(new Counter(domain));
    }
    return chosen.isEmpty() ? Optional.empty() : Optional.of(meter);
  }

  @Override
  public EnergySource source() {
    return EnergySource.RAPL;
  }

  @Override
  public double read() throws IOException {
    for (Counter counter : counters) {
      microjoules += counter.advance();
    }
    return microjoules / 1e6;
  }

  @Override
  public void follow() {
    try {
      read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The kernel shows a domain both at the top and within its parent, under the same name. */
  private static void findDomains(Path folder, int depth, Map<String, Path> domains)
      throws IOException {
    if (depth == 0 || !Files.isDirectory(folder)) {
      return;
    }
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "intel-rapl{,:*}")) {
      for (Path entry : entries) {
        if (Files.exists(entry.resolve("name"))) {
          domains.putIfAbsent(entry.getFileName().toString(), entry);
        }
        findDomains(entry, depth - 1, domains);
      }
    }
  }

  private static List<Path> named(Map<String, Path> domains, String pattern) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path domain : domains.values()) {
      if (Files.readString(domain.resolve("name")).strip().matches(pattern)) {
        found.add(domain);
      }
    }
    return found;
  }

  private static long number(Path file) throws IOException {
    // Where a daemon mirrors the counters for other users, a file may be caught empty.
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      String text;
      try {
        text = Files.readString(file).strip();
      } catch (AccessDeniedException e) {
        throw new IOException(file + " is not readable by this user", e);
      } catch (IOException e) {
        throw new IOException(file + " cannot be read", e);
      }
      if (text.matches("\\d{1,18}")) {
        return Long.parseLong(text);
      }
      LockSupport.parkNanos(1_000_000);
    }
    throw new IOException(file + " holds no number");
  }
}
