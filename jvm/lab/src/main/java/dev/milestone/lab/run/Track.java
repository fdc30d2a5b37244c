package dev.milestone.lab.run;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The user's --run commands together, each with the stopwatch that suits it. */
final class Track {
  private static final double SECONDS_TO_CALIBRATE = 2;
  private static final int FEWEST_RUNS = 2;
  private static final int MOST_RUNS = 8;

  /** A meter, and how many runs make a stretch long enough for it to resolve. */
  record Metering(Meter meter, int repeats) {}

  private record Leg(Benchmark benchmark, Stopwatch stopwatch) {}

  private final List<Leg> legs = new ArrayList<>();
  private final List<Lap> ofStock = new ArrayList<>();
  private final double wallSeconds;

  /** Runs stock a few times. The first run fills caches, so its time is left out. */
  Track(RunSettings settings, Binary stock) throws IOException, Misbehaviour {
    List<Benchmark> benchmarks =
        settings.runs().stream().map(command -> new Benchmark(settings, command, stock)).toList();
    List<List<Benchmark.Execution>> runs = new ArrayList<>();
    double spent = 0;
    while (runs.size() <= FEWEST_RUNS
        || (runs.size() <= MOST_RUNS && spent < SECONDS_TO_CALIBRATE)) {
      stock.activate();
      List<Benchmark.Execution> run = new ArrayList<>();
      for (Benchmark benchmark : benchmarks) {
        run.add(benchmark.run(stock, null, () -> {}));
      }
      runs.add(run);
      spent += wallSeconds(run);
    }
    runs.remove(0);
    for (int i = 0; i < benchmarks.size(); i++) {
      int index = i;
      legs.add(
          new Leg(
              benchmarks.get(i),
              Stopwatch.fitting(runs.stream().map(run -> run.get(index)).toList())));
    }
    runs.forEach(run -> ofStock.add(new Lap(seconds(run), Double.NaN, Optional.empty())));
    wallSeconds = Robust.median(runs.stream().mapToDouble(Track::wallSeconds).toArray());
  }

  /** Stock's first times. */
  Reading stock() {
    return Reading.of(ofStock);
  }

  /** How long a run of stock keeps us waiting. */
  double wallSeconds() {
    return wallSeconds;
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    for (Leg leg : legs) {
      leg.benchmark.note().ifPresent(notes::add);
      if (leg.stopwatch == Stopwatch.CPU) {
        notes.add(leg.benchmark + " only computes, on one thread, so its CPU time is measured");
      }
    }
    return notes;
  }

  /** Runs and checks the active build. */
  Lap lap(Binary binary, @Nullable Sampler sampler, @Nullable Metering metering)
      throws IOException, Misbehaviour {
    int repeats = metering == null ? 1 : metering.repeats;
    Runnable pulse = metering == null ? () -> {} : metering.meter::follow;
    List<Heat> heats = new ArrayList<>();
    double seconds = 0;
    double before = metering == null ? Double.NaN : metering.meter.read();
    for (int repeat = 0; repeat < repeats; repeat++) {
      for (Leg leg : legs) {
        Benchmark.Execution execution = leg.benchmark.run(binary, sampler, pulse);
        seconds += leg.stopwatch.seconds(execution);
        execution.heat().ifPresent(heats::add);
        pulse.run();
      }
    }
    double joules = metering == null ? Double.NaN : metering.meter.read() - before;
    return new Lap(
        seconds / repeats,
        joules / repeats,
        heats.isEmpty() ? Optional.empty() : Optional.of(Heat.scaledSum(heats, 1.0 / repeats)));
  }

  private double seconds(List<Benchmark.Execution> run) {
    double sum = 0;
    for (int i = 0; i < run.size(); i++) {
      sum += legs.get(i).stopwatch.seconds(run.get(i));
    }
    return sum;
  }

  private static double wallSeconds(List<Benchmark.Execution> run) {
    return run.stream().mapToLong(execution -> execution.result().wallNanos()).sum() / 1e9;
  }
}
