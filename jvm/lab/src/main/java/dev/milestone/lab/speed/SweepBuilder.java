package dev.milestone.lab.speed;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.PlanFile;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.inference.Policy;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.lab.compile.Remembering;
import dev.milestone.lab.compile.Resident;
import dev.milestone.lab.compile.Sweep;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds the rows of many goals with one compiler for each file. The objects are the plugin's, but
 * the rows share their work, so they have no cost.
 */
record SweepBuilder(RowBuilder built) {
  /** A row while its files are compiled. */
  private static final class Draft {
    private final SpeedRow row;
    private final List<RecordedModule> entries = new ArrayList<>();
    private long nanos;
    private int warnings;

    Draft(SpeedRow row) {
      this.row = row;
    }
  }

  /** Stock must have been built. If one row cannot be, none is. */
  List<Entry> build(List<SpeedRow> rows) throws IOException {
    if (rows.isEmpty()) {
      return List.of();
    }
    List<Draft> drafts = rows.stream().map(Draft::new).toList();
    for (SpeedRow row : rows) {
      Scratch.remove(built.work(row));
      built.project().writeTo(built.work(row));
    }
    Path folder = Installation.modelsOr(built.selection().models());
    List<Entry> entries = new ArrayList<>();
    try (Adviser adviser = Adviser.load(folder);
        Policy forSize = Policy.load(folder)) {
      Recipe fixed =
          rows.contains(SpeedRow.FIXED)
              ? Recipe.parse(ForecastModels.read(folder).setting(ForecastModels.FIXED))
              : Recipe.STOCK;
      for (Unit unit : built.project().units()) {
        compile(unit, drafts, adviser, forSize, fixed);
      }
      for (Draft draft : drafts) {
        entries.add(link(draft));
      }
      return entries;
    } catch (MilestoneException failure) {
      return rows.stream()
          .map(row -> Entry.failed(row, String.valueOf(failure.getMessage())))
          .toList();
    }
  }

  private void compile(Unit unit, List<Draft> drafts, Adviser adviser, Policy forSize, Recipe fixed)
      throws IOException {
    Path stock = built.work(SpeedRow.O3);
    String object = MakeProject.objectOf(unit);
    try (Resident clang = MakeProject.start(unit, RowBuilder.flags(SpeedRow.O3), stock)) {
      Sweep sweep = Sweep.of(clang, adviser).orElse(null);
      for (Draft draft : drafts) {
        long start = System.nanoTime();
        Path work = built.work(draft.row);
        Plan plan = choose(draft, sweep, forSize, fixed);
        if (sweep == null || plan.equals(Plan.STOCK)) {
          Files.copy(stock.resolve(object), work.resolve(object));
        } else {
          Remembering.Product product = sweep.productOf(plan);
          Files.write(work.resolve(object), product.object());
          draft.entries.add(
              clang.entry(
                  new Anchor(work.toFile()),
                  Objective.SPEED,
                  plan,
                  product.measurement().bytes(),
                  sweep.productOf(Plan.STOCK).measurement().bytes()));
        }
        draft.nanos += System.nanoTime() - start;
      }
    }
  }

  private static Plan choose(Draft draft, @Nullable Sweep sweep, Policy forSize, Recipe fixed) {
    if (sweep == null) {
      return Plan.STOCK;
    }
    if (draft.row == SpeedRow.FIXED) {
      return sweep.everywhere(fixed);
    }
    Sweep.Verdict verdict = sweep.chooseAsThePlugin(Options.parse(draft.row.setting()), forSize);
    draft.warnings += verdict.warns() ? 1 : 0;
    return verdict.plan();
  }

  private Entry link(Draft draft) throws IOException {
    Path work = built.work(draft.row);
    new PlanFile(draft.entries, true, false).write(built.plan(draft.row).toFile());
    Subprocess.in(work).output(built.project().linkCommand(built.project().objectsIn(work)));
    return built.keep(draft.row, (double) draft.nanos / 1e9, List.of(), null, draft.warnings);
  }
}
