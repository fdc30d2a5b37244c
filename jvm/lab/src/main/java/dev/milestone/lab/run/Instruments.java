package dev.milestone.lab.run;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The meter and the sampler, where trying them on stock shows that they work.
 *
 * @param stock its time, and with a meter its energy
 * @param notes why one is missing, where the user can mend that
 */
record Instruments(
    Track.@Nullable Metering metering,
    @Nullable Sampler sampler,
    Reading stock,
    double energyNoise,
    List<String> notes) {
  // RAPL's counters move once a millisecond.
  private static final double SHORTEST_STRETCH = 0.05;
  private static final double LONGEST_STRETCH = 1.5;
  // Starting a command costs about this much beside its own time.
  private static final double SECONDS_TO_START = 0.002;
  private static final double TOLERATED_SLOWDOWN = 2;

  /** Stock must be active. */
  static Instruments tryOn(Binary stock, Track track, RunSettings settings)
      throws IOException, Misbehaviour {
    List<String> notes = new ArrayList<>();
    Optional<Meter> meter = findMeter(settings, notes);
    Track.Metering metering = meter.isPresent() ? resolve(meter.get(), stock, track, notes) : null;
    double[] joules = new double[metering == null ? 0 : track.wallSeconds() < 1 ? 4 : 1];
    for (int i = 0; i < joules.length; i++) {
      joules[i] = track.lap(stock, null, metering).joules();
    }
    joules = Arrays.stream(joules).filter(amount -> amount > 0).toArray();
    Reading time = track.stock();
    return new Instruments(
        metering,
        trySampler(stock, track, settings, notes),
        new Reading(time.seconds(), Robust.median(joules), time.noise()),
        joules.length < 2
            ? time.noise()
            : Robust.spread(Arrays.stream(joules).map(Math::log).toArray()),
        List.copyOf(notes));
  }

  static Optional<Meter> findMeter(RunSettings settings, List<String> notes) {
    try {
      return Meter.find(settings.folder(), settings.energyCommand(), settings.powercap());
    } catch (IOException e) {
      notes.add(
          "energy is modelled, because RAPL's %s; make it readable, or give an --energy-command"
              .formatted(e.getMessage()));
      return Optional.empty();
    }
  }

  /** Lengthens the stretch between two readings until the meter moves in it twice running. */
  private static Track.@Nullable Metering resolve(
      Meter meter, Binary stock, Track track, List<String> notes) throws IOException, Misbehaviour {
    double run = track.wallSeconds() + SECONDS_TO_START;
    for (int repeats = (int) Math.ceil(SHORTEST_STRETCH / run); ; repeats *= 4) {
      var metering = new Track.Metering(meter, repeats);
      boolean isLong = repeats * run >= LONGEST_STRETCH;
      if (track.lap(stock, null, metering).joules() > 0
          && (isLong || track.lap(stock, null, metering).joules() > 0)) {
        return metering;
      }
      if (isLong && meter instanceof CommandMeter command) {
        throw command.fault("did not rise while the program ran", "");
      }
      if (isLong) {
        notes.add("energy is modelled, because RAPL's counters did not rise while the program ran");
        return null;
      }
    }
  }

  private static @Nullable Sampler trySampler(
      Binary stock, Track track, RunSettings settings, List<String> notes)
      throws IOException, Misbehaviour {
    var sampler = new Sampler(settings.folder(), track.wallSeconds());
    String fault = "";
    // Further tries, each beside a plain run, tell the sampler's doing from the machine's.
    for (int attempt = 0; attempt < (track.wallSeconds() > 1 ? 2 : 5); attempt++) {
      double plain =
          attempt == 0 ? track.stock().seconds() : track.lap(stock, null, null).seconds();
      try {
        Lap lap = track.lap(stock, sampler, null);
        double slowdown = lap.seconds() / plain;
        if (lap.heat().orElseThrow().functions().isEmpty()) {
          fault =
              "the run spends no time in a dynamically linked program of this build that has symbols";
        } else if (slowdown > TOLERATED_SLOWDOWN || slowdown < 1 / TOLERATED_SLOWDOWN) {
          fault = "sampling changes the program's time";
        } else {
          return sampler;
        }
      } catch (Misbehaviour e) {
        fault = "under the sampler, " + e.reason();
        break;
      }
    }
    notes.add("there are no times per function: " + fault);
    return null;
  }
}
