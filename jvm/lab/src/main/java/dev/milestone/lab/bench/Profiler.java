package dev.milestone.lab.bench;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.corpus.Program;
import dev.milestone.lab.corpus.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Measures the {@link Footprint} of a project's program under each row. A row that cannot be probed
 * gets a warning, and keeps the sizes that may have taken hours.
 *
 * @param budget about how long to time one project's rows
 */
record Profiler(Duration budget, long seed, Consumer<String> warnings) {
  private static final int FEWEST_ROUNDS = 5;
  private static final int MOST_ROUNDS = 200;

  /** The readings of one executable. */
  private record Series(Row row, Probe probe, List<Probe.Reading> readings) {
    Series(Row row, Probe probe) {
      this(row, probe, new ArrayList<>());
    }

    List<Long> times() {
      return readings.stream().map(Probe.Reading::time).toList();
    }

    /** The median, since a program with threads need not take the same path twice. */
    long stack() {
      return readings.stream().map(Probe.Reading::stack).sorted().toList().get(readings.size() / 2);
    }
  }

  List<Build> withFootprints(ProjectBuilder builder, List<Build> builds) throws IOException {
    Program program = builder.workload().program();
    if (program == null || !program.target().canRun()) {
      return builds;
    }
    // Emulated time says nothing of hardware's, and a count of instructions needs one run.
    boolean timed = program.target() == Target.X86_64 && !budget.isZero();
    Path probe = Probe.compile(program, builder.linked(Row.OZ).resolveSibling("."));
    Map<Row, Series> rows = new EnumMap<>(Row.class);
    Map<Row, Series> controls = new EnumMap<>(Row.class);
    for (Build build : builds) {
      Row row = build.row();
      if (build instanceof Build.Measured) {
        Path executable = builder.linked(row).resolveSibling("probed");
        try {
          Probe linked = Probe.link(program, builder.objects(row), probe, executable);
          rows.put(row, new Series(row, linked));
          if (timed && row == row.stock()) {
            controls.put(row, new Series(row, linked.copy()));
          }
        } catch (MilestoneException failure) {
          warn(row, program, failure);
        }
      }
    }
    List<Series> all = new ArrayList<>(rows.values());
    all.addAll(controls.values());
    runRounds(all, timed);

    List<Build> profiled = new ArrayList<>();
    for (Build build : builds) {
      Series series = rows.get(build.row());
      if (build instanceof Build.Measured measured && series != null && all.contains(series)) {
        boolean hasTimes = timed || program.target() == Target.THUMBV7EM;
        profiled.add(
            measured.with(
                new Footprint(
                    ObjectSize.ram(builder.linked(build.row())),
                    series.stack(),
                    hasTimes ? series.times() : List.of(),
                    times(controls.get(build.row())))));
      } else {
        profiled.add(build);
      }
    }
    return profiled;
  }

  /** Each round runs every executable once, in a fresh order. One that fails leaves the list. */
  private void runRounds(List<Series> all, boolean timed) throws IOException {
    Random random = new Random(seed);
    long end = System.nanoTime() + budget.toNanos();
    int rounds = 0;
    do {
      Collections.shuffle(all, random);
      for (Series series : List.copyOf(all)) {
        try {
          series.readings().add(series.probe().read());
        } catch (MilestoneException failure) {
          warn(series.row(), series.probe().program(), failure);
          all.removeIf(other -> other.row() == series.row());
        }
      }
      rounds++;
    } while (timed
        && (rounds < FEWEST_ROUNDS || (rounds < MOST_ROUNDS && System.nanoTime() < end)));
  }

  private static List<Long> times(@Nullable Series control) {
    return control == null ? List.of() : control.times();
  }

  private void warn(Row row, Program program, MilestoneException failure) {
    warnings.accept(
        "%s, %s: no RAM, stack or time: %s"
            .formatted(row.label(), program.project(), failure.getMessage()));
  }
}
