package dev.milestone.lab.run;

import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks and times builds of a user's program, one at a time; docs/measuring.md has the method. Any
 * method may leave any of its builds active. Should stock itself fail or vary at any point, that is
 * a {@link MilestoneException}.
 */
public final class Evaluator {
  private static final double SECONDS_OF_A_RACE = 60;
  private static final int PAIRS_AT_ANY_COST = 3;
  private static final long FRESH_NANOS = 500_000_000;

  /** The run that vetted a candidate, which a race that follows at once need not repeat. */
  private record Vetting(String digest, Lap lap, long nanoTime) {}

  private final RunSettings settings;
  private final Binary stock;
  private final Track track;
  private final Check check;
  private final Instruments instruments;
  private final Referee timeReferee;
  private final Referee energyReferee;
  private final Random random;
  private @Nullable Vetting vetting;
  private Instant deadline = Instant.MAX;

  private Evaluator(RunSettings settings, Binary stock) throws IOException, Misbehaviour {
    this.settings = settings;
    this.stock = stock;
    track = new Track(settings, stock);
    instruments = Instruments.tryOn(stock, track, settings);
    check = new Check(settings);
    check.require(stock);
    timeReferee = new Referee(instruments.stock().noise());
    energyReferee = new Referee(instruments.energyNoise());
    random = new Random(settings.seed());
  }

  /** Learns what stock prints, how long it takes, and which instruments work on it. */
  public static Evaluator calibrate(RunSettings settings, Binary stock) throws IOException {
    Pattern timeFrom = settings.timeFrom();
    if (timeFrom != null && timeFrom.matcher("").groupCount() == 0) {
      throw new MilestoneException(
          "--time-from `%s` has no group; put the number in parentheses, as in 'took ([0-9.]+)'"
              .formatted(timeFrom));
    }
    try {
      return new Evaluator(settings, stock);
    } catch (Misbehaviour e) {
      throw stockFault(e);
    }
  }

  public Reading stock() {
    return instruments.stock();
  }

  public EnergySource energySource() {
    Track.Metering metering = instruments.metering();
    return metering == null ? EnergySource.MODEL : metering.meter().source();
  }

  /** What the user should know about how the program is measured, a sentence each. */
  public List<String> notes() {
    return Stream.concat(track.notes().stream(), instruments.notes().stream())
        .map(note -> Character.toUpperCase(note.charAt(0)) + note.substring(1) + ".")
        .toList();
  }

  /** From then on a race ends with its current pair of runs. A confirmation is never cut short. */
  public void stopAt(Instant deadline) {
    this.deadline = deadline;
  }

  /** Runs and checks a build, and says in a line why it must not be used. */
  public Optional<String> reject(Binary candidate) throws IOException {
    try {
      Lap lap = racingLap(candidate);
      vetting = new Vetting(candidate.digest(), lap, System.nanoTime());
      check.require(candidate);
      return Optional.empty();
    } catch (Misbehaviour e) {
      return Optional.of(blame(e));
    }
  }

  /**
   * Runs two builds in turn until their ratio is known well enough.
   *
   * @param margin a candidate beyond 1 + margin is dropped early, with a wide interval
   */
  public Race race(Binary candidate, Binary rival, double margin) throws IOException {
    return race(candidate, rival, card -> card.isDecided(margin, settings.wantsEnergy()));
  }

  /** The longest race, which no early lead cuts short. */
  public Race raceInFull(Binary candidate, Binary rival) throws IOException {
    return race(candidate, rival, card -> card.size() >= Referee.MOST_PAIRS);
  }

  private Race race(Binary candidate, Binary rival, Predicate<Scorecard> isOver)
      throws IOException {
    if (candidate.digest().equals(rival.digest())) {
      Optional<Estimate> energy = Optional.ofNullable(racingMeter()).map(m -> Estimate.exact(1));
      return new Race.Timed(Estimate.exact(1), energy, List.of(), List.of());
    }
    var card = new Scorecard(timeReferee, energyReferee);
    double mostPairs = Math.max(PAIRS_AT_ANY_COST, SECONDS_OF_A_RACE / 2 / track.wallSeconds());
    try {
      do {
        Optional<Lap> first = takeVetting(candidate);
        if (first.isPresent() || random.nextBoolean()) {
          card.add(first.isPresent() ? first.get() : racingLap(candidate), racingLap(rival));
        } else {
          Lap ofRival = racingLap(rival);
          card.add(racingLap(candidate), ofRival);
        }
      } while (!isOver.test(card) && card.size() < mostPairs && Instant.now().isBefore(deadline));
    } catch (Misbehaviour e) {
      return new Race.Rejected(blame(e), e.isOf(rival));
    }
    return card.finish();
  }

  /** Checks a winner again, and measures it against stock on fresh runs, without the sampler. */
  public Confirmation confirm(Binary winner, Binary stock) throws IOException {
    if (winner.digest().equals(stock.digest())) {
      return asStock(Optional.empty());
    }
    try {
      check.require(winner);
      return new Confirmer(() -> freshLap(winner, stock), () -> freshLap(stock, winner), random)
          .confirm(secondsPerLap(), settings.wantsEnergy());
    } catch (Misbehaviour e) {
      if (e.isOf(stock)) {
        throw stockFault(e);
      }
      return asStock(Optional.of(blame(e)));
    }
  }

  /** The heat of an average run. Empty if the program cannot be sampled, or this build fails. */
  public Optional<Heat> sample(Binary binary, int runs) throws IOException {
    if (instruments.sampler() == null) {
      return Optional.empty();
    }
    List<Heat> heats = new ArrayList<>();
    try {
      for (int run = 0; run < runs; run++) {
        lap(binary, instruments.sampler(), null).heat().ifPresent(heats::add);
      }
    } catch (Misbehaviour e) {
      if (e.isOf(stock)) {
        throw stockFault(e);
      }
      return Optional.empty();
    }
    return heats.isEmpty() ? Optional.empty() : Optional.of(Heat.mean(heats));
  }

  private Optional<Lap> takeVetting(Binary candidate) {
    Optional<Vetting> last = Optional.ofNullable(vetting);
    vetting = null;
    return last.filter(run -> run.digest.equals(candidate.digest()))
        .filter(run -> System.nanoTime() - run.nanoTime < FRESH_NANOS)
        .map(Vetting::lap);
  }

  private Track.@Nullable Metering racingMeter() {
    return settings.wantsEnergy() || settings.energyCommand() != null
        ? instruments.metering()
        : null;
  }

  private double secondsPerLap() {
    Track.Metering metering = instruments.metering();
    return track.wallSeconds() * (metering == null ? 1 : metering.repeats());
  }

  /**
   * Displacing a build first makes each run the first of a new copy, so that neither side keeps a
   * lucky place in physical memory, or a warmer file.
   */
  private Lap freshLap(Binary binary, Binary other) throws IOException, Misbehaviour {
    other.activate();
    return lap(binary, null, instruments.metering());
  }

  private Lap racingLap(Binary binary) throws IOException, Misbehaviour {
    return lap(binary, instruments.sampler(), racingMeter());
  }

  private Lap lap(Binary binary, @Nullable Sampler sampler, Track.@Nullable Metering metering)
      throws IOException, Misbehaviour {
    binary.activate();
    try {
      return track.lap(binary, sampler, metering);
    } catch (Misbehaviour e) {
      // Stock is innocent of a stalled machine, and of what the sampler does to it now and then.
      if (e.isOf(stock) && (sampler != null || e.kind() == Misbehaviour.Kind.TIME_OUT)) {
        return track.lap(binary, null, metering);
      }
      throw e;
    }
  }

  /** The reason to reject a build, unless stock turns out to be at fault. */
  private String blame(Misbehaviour fault) throws IOException {
    if (fault.isOf(stock)) {
      throw stockFault(fault);
    }
    // An output that holds the date stays the same for the moment that calibration takes.
    if (fault.kind() == Misbehaviour.Kind.OUTPUT) {
      try {
        lap(stock, null, null);
      } catch (Misbehaviour e) {
        throw stockFault(e);
      }
    }
    return fault.reason();
  }

  private Confirmation asStock(Optional<String> rejection) {
    Confirmation.Finding equal = Confirmation.Finding.EQUAL;
    return new Confirmation(
        rejection,
        equal,
        Optional.ofNullable(instruments.metering()).map(metering -> equal),
        stock(),
        stock());
  }

  private static MilestoneException stockFault(Misbehaviour fault) {
    return new MilestoneException(
        fault.kind() == Misbehaviour.Kind.OUTPUT
            ? "stock's own output varies from run to run, so candidates cannot be compared with it: "
                + fault.reason()
                + "\nGive a --check command that tests a build. If only a printed time varies, --time-from leaves it out."
            : "on the stock build, " + fault.getMessage());
  }
}
