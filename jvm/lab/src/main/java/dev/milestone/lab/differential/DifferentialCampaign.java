package dev.milestone.lab.differential;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.options.Options.Effort;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.differential.Finding.Kind;
import dev.milestone.lab.system.Parallel;
import dev.milestone.lab.system.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Tests numbered programs until there are enough pairs. The seed and a program's number settle its
 * source, target, setting and plans, so a campaign can be resumed, split, or repeated in part.
 */
public final class DifferentialCampaign {
  /** After this many numbers in a row with no program to test, none is going to come. */
  private static final int DROUGHT = 200;

  /** Dozens of evaluations of a larger unit would take the time of many programs. */
  private static final int MAX_EFFORT_INSTRUCTIONS = 5_000;

  /** One program in so many is also built under full LTO. */
  private static final int LINK_EVERY = 4;

  /** The corpus's programs do real work. */
  private static final int CORPUS_PATIENCE = 20;

  /**
   * What to test.
   *
   * @param rota the sources, taken in turn; one that is listed twice is drawn on twice as often
   * @param targets the first gets half of the programs, and the others share the rest
   * @param plans the most random plans for one program
   * @param limit how long stock's program may run
   * @param models for the plugin, or null to try random plans only
   * @param keep the folder that receives each finding
   * @param forSpeed whether the plans are of the actions for speed, at -O2 and -O3
   */
  public record Settings(
      long seed,
      List<Source> rota,
      List<Target> targets,
      int plans,
      Duration limit,
      @Nullable Path models,
      Path keep,
      boolean forSpeed) {}

  private final Settings settings;
  private final Outcomes outcomes;
  private final AtomicInteger barren = new AtomicInteger();

  public DifferentialCampaign(Settings settings) {
    this.settings = settings;
    outcomes = new Outcomes(settings.forSpeed());
  }

  public Outcomes outcomes() {
    return outcomes;
  }

  /**
   * Tests the programs from the first number up to the end, or until there are enough pairs.
   *
   * @param progress is told the pairs so far
   * @return the first number that was not tested
   */
  public int run(int first, int end, int pairs, int threads, IntConsumer progress) {
    AtomicInteger next = new AtomicInteger(first);
    Parallel.forEach(
        threads,
        Collections.nCopies(threads, next),
        numbers -> {
          while (outcomes.pairs() < pairs && barren.get() < DROUGHT) {
            int number = numbers.getAndIncrement();
            if (number >= end) {
              return;
            }
            try (Scratch scratch = Scratch.create()) {
              barren.incrementAndGet();
              test(number, scratch.path());
            }
            progress.accept(outcomes.pairs());
          }
        });
    return Math.min(end, next.get());
  }

  private void test(int number, Path scratch) throws IOException {
    SplittableRandom random = new SplittableRandom(settings.seed() * 1_000_003 + number).split();
    List<Target> targets = settings.targets();
    Target target =
        targets.get(
            targets.size() == 1 || random.nextBoolean() ? 0 : random.nextInt(1, targets.size()));
    Optional<Subject> drawn = draw(number, target, scratch);
    if (drawn.isEmpty()) {
      return;
    }
    Subject subject = drawn.get();
    Setting setting = Setting.draw(random);
    setting = settings.forSpeed() ? setting.forSpeed(random) : setting;
    List<String> command = subject.unit().command();
    command.addAll(List.of(setting.level().flag, setting.flag(), "-ffile-compilation-dir=."));
    Duration limit = settings.limit().multipliedBy(subject.rest().isEmpty() ? 1 : CORPUS_PATIENCE);
    Optional<Oracle> oracle = Oracle.of(subject, command, scratch, limit);
    if (oracle.isEmpty()) {
      outcomes.leftOut();
      return;
    }
    barren.set(0);
    outcomes.admitted(subject.unit());
    Optional<Finding> finding;
    try (PlanCheck plans = new PlanCheck(command, scratch, oracle.get(), outcomes)) {
      if (setting.effort() == Effort.MAX && plans.instructions() > MAX_EFFORT_INSTRUCTIONS) {
        setting = setting.with(Effort.DEFAULT);
      }
      finding = plans.run(settings.plans(), settings.forSpeed(), random);
      // The models of time know only x86-64. Elsewhere the plugin warns, and compiles as stock.
      boolean chooses = setting.isForSize() || target == Target.X86_64;
      if (finding.isEmpty()
          && chooses
          && settings.models() != null
          && oracle.get().hasSeenChange()) {
        finding =
            new PluginCheck(command, scratch, oracle.get(), outcomes)
                .run(setting, settings.models());
        if (finding.isEmpty() && random.nextInt(LINK_EVERY) == 0) {
          finding =
              new LinkCheck(subject, command, scratch, oracle.get(), outcomes)
                  .run(setting, settings.models());
        }
      }
    } catch (MilestoneException failure) {
      finding = Optional.of(new Finding(Kind.PLUGIN_FAILED, String.valueOf(failure.getMessage())));
    }
    if (finding.isPresent()) {
      keep(number, subject.unit(), command, finding.get());
    }
  }

  private Optional<Subject> draw(int number, Target target, Path scratch) throws IOException {
    List<Source> rota = settings.rota();
    int place = number % rota.size();
    Source source = rota.get(place);
    int earlier =
        number / rota.size() * Collections.frequency(rota, source)
            + Collections.frequency(rota.subList(0, place), source);
    return source.subject(earlier, target, scratch);
  }

  private void keep(int number, Unit unit, List<String> command, Finding finding)
      throws IOException {
    Path folder = Files.createDirectories(settings.keep().resolve(settings.seed() + "-" + number));
    Path source = folder.resolve(unit.source().getFileName());
    Files.copy(unit.source(), source, StandardCopyOption.REPLACE_EXISTING);
    StringBuilder text = new StringBuilder(finding.cause() + "\n" + finding.detail() + "\n\n");
    text.append("Command: ").append(String.join(" ", command)).append('\n');
    text.append("Again: the same options, with --first %d --programs 1\n".formatted(number));
    text.append("Module recipe: ").append(finding.plan().module()).append('\n');
    finding.plan().functions().forEach((name, recipe) -> text.append(name + ": " + recipe + "\n"));
    Files.writeString(folder.resolve("finding.txt"), text);
    outcomes.found(new Outcomes.Case(unit.id(), finding, folder.toString()));
  }
}
