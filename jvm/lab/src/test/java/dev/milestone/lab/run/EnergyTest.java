package dev.milestone.lab.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnergyTest {
  private static final long RANGE = 10_000_000;

  private final Path folder;
  private final Bench bench;

  EnergyTest(@TempDir Path folder) {
    this.folder = folder;
    bench = new Bench(folder);
    bench.wantsEnergy = true;
    bench.timeFrom = Pattern.compile("took (\\S+)");
  }

  @Test
  void raplSumsPackagesAndDramOnceEach() throws IOException {
    Path dram = domain("intel-rapl:0/intel-rapl:0:1", "dram");
    Files.createSymbolicLink(folder.resolve("powercap/intel-rapl:0:1"), dram);
    List<Path> domains =
        List.of(
            domain("intel-rapl:0", "package-0"),
            domain("intel-rapl:1", "package-1"),
            dram,
            domain("intel-rapl:0:0", "core"),
            domain("intel-rapl:2", "psys"),
            domain("intel-rapl-mmio:0", "package-0"));
    Meter meter = rapl();
    for (int i = 0; i < domains.size(); i++) {
      Files.writeString(domains.get(i).resolve("energy_uj"), (1000 << i) + "\n");
    }
    assertEquals(0.007, meter.read(), 1e-12);
  }

  @Test
  void raplUsesThePlatformWhereThereIsNoPackage() throws IOException {
    Path counter = domain("intel-rapl:1", "psys").resolve("energy_uj");
    Meter meter = rapl();
    Files.writeString(counter, "2000000\n");
    assertEquals(2, meter.read(), 1e-12);
  }

  @Test
  void raplCountsEveryWrapThatItFollows() throws IOException {
    Path counter = domain("intel-rapl:0", "package-0").resolve("energy_uj");
    Meter meter = rapl();
    for (long total = 7_000_000; total <= 28_000_000; total += 7_000_000) {
      Files.writeString(counter, total % RANGE + "\n");
      meter.follow();
    }
    assertEquals(28, meter.read(), 1e-12);
  }

  @Test
  void shortRunsAreMeteredByRaplAcrossWraps() throws IOException {
    Path counter = domain("intel-rapl:0", "package-0").resolve("energy_uj");
    String burn =
        "read e <%1$s; echo $(((e + %%d) %%%% %2$d)) >%1$s; echo took 1".formatted(counter, RANGE);
    Binary stock = bench.script(burn.formatted(3_000_000));
    Evaluator evaluator = bench.calibrate(stock);
    assertEquals(EnergySource.RAPL, evaluator.energySource());
    assertEquals(3, evaluator.stock().joules(), 1e-9);
    var race = (Race.Timed) evaluator.race(bench.script(burn.formatted(1_500_000)), stock, 0.02);
    assertEquals(0.5, race.energy().orElseThrow().ratio(), 1e-9);
  }

  @Test
  void withoutAReadableRaplTheModelIsUsedAndANoteSaysWhy() throws IOException {
    Binary stock = bench.script("echo took 1");
    Evaluator evaluator = bench.calibrate(stock);
    assertEquals(EnergySource.MODEL, evaluator.energySource());
    assertTrue(Double.isNaN(evaluator.stock().joules()));

    domain("intel-rapl:0", "package-0");
    Files.delete(domain("intel-rapl:1", "package-1").resolve("energy_uj"));
    evaluator = bench.calibrate(stock);
    assertEquals(EnergySource.MODEL, evaluator.energySource());
    assertTrue(evaluator.notes().toString().contains("intel-rapl:1/energy_uj"));
  }

  @Test
  void raplThatStandsStillIsNoMeter() throws IOException {
    domain("intel-rapl:0", "package-0");
    Evaluator evaluator = bench.calibrate(bench.script("sleep 0.1; echo took 1"));
    assertEquals(EnergySource.MODEL, evaluator.energySource());
    assertTrue(evaluator.notes().toString().contains("did not rise"));
  }

  @Test
  void theUsersMeterComesFirstAndConfirmsASavingWithoutASpeedUp() throws IOException {
    domain("intel-rapl:0", "package-0");
    Files.writeString(folder.resolve("meter"), "100\n");
    bench.energyCommand = "printf 'connected\\r\\n%s J\\r\\n\\r\\n' $(cat meter)";
    String burn = "read e <meter; echo $((e + %d)) >meter; sleep 0.02; echo took 1";
    Binary stock = bench.script(burn.formatted(4));
    Evaluator evaluator = bench.calibrate(stock);
    assertEquals(EnergySource.COMMAND, evaluator.energySource());
    Confirmation confirmation = evaluator.confirm(bench.script(burn.formatted(3)), stock);
    assertEquals(3, confirmation.winner().joules(), 1e-9);
    assertTrue(confirmation.savesEnergy());
    assertFalse(confirmation.isFaster());
  }

  @Test
  void aBrokenMeterIsAClearError() throws IOException {
    Binary stock = bench.script("echo took 1");
    bench.energyCommand = "echo no device >&2; exit 2";
    bench.refuses(stock, "--energy-command", "status 2", "no device");
    bench.energyCommand = "echo 5 W";
    bench.refuses(stock, "printed no reading", "5 W");
    bench.energyCommand = "if [ -e read ]; then echo 1; else touch read; echo 2; fi";
    bench.refuses(stock, "fell from 2.0 to 1.0");
  }

  private Meter rapl() throws IOException {
    return RaplMeter.open(folder.resolve("powercap")).orElseThrow();
  }

  private Path domain(String path, String name) throws IOException {
    Path domain = Files.createDirectories(folder.resolve("powercap").resolve(path));
    Files.writeString(domain.resolve("name"), name + "\n");
    Files.writeString(domain.resolve("energy_uj"), "0\n");
    Files.writeString(domain.resolve("max_energy_range_uj"), RANGE + "\n");
    return domain;
  }
}
