package dev.milestone.lab.tune;

import dev.milestone.core.goal.Objective;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.StackAllowance;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.lab.build.Job;
import dev.milestone.lab.gcc.GccCompile;
import dev.milestone.lab.gcc.GccFile;
import dev.milestone.lab.gcc.SwitchSearch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A job that GCC compiles. Its plan is one recipe of switches, for the whole file. */
final class GccJob extends TunedJob {
  private final Objective objective;
  private final GccFile file;
  private final SwitchSearch search;
  private final Compiled stock;

  /** Measures stock. The objective is what its entries will name. */
  GccJob(Job job, Objective objective) {
    this.objective = objective;
    file =
        unchecked(() -> new GccFile(GccCompile.of(job.command(), job.folder(), job.environment())));
    search = new SwitchSearch(file);
    stock = new Compiled(this, Plan.STOCK, file.stock().measurement(), file.stock().object());
  }

  private static <T> T unchecked(Memos.Work<T> work) {
    try {
      return work.get();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The part of a recipe that it may take. */
  Recipe allowed(Recipe recipe) {
    return file.allowed(recipe);
  }

  @Override
  Optional<String> closure() {
    return file.closure();
  }

  @Override
  Compiled stock() {
    return stock;
  }

  @Override
  List<String> functions() {
    return List.copyOf(stock.measurement().functions().keySet());
  }

  /** GCC shows no loops, so a function's bytes stand for its work. */
  @Override
  Loops loops(String function) {
    FunctionMeasurement code = stock.measurement().functions().get(function);
    return code == null ? Loops.NONE : new Loops(0, code.bytes(), 0);
  }

  @Override
  Map<String, List<String>> absorbed(Plan plan) {
    return functions().stream().collect(Collectors.toMap(name -> name, name -> List.of()));
  }

  @Override
  Compiled compileAnew(Plan recipes) {
    Recipe recipe = file.allowed(recipes.module());
    GccCompile.Product product =
        unchecked(() -> file.attempt(recipe, StackAllowance.HOSTED_FAST)).orElse(file.stock());
    if (Arrays.equals(product.object(), stock.object())) {
      return stock;
    }
    byte[] object = unchecked(() -> file.object(recipe, product));
    // Debug information lists the switches, and would make every recipe's code look new.
    return new Compiled(
        this, new Plan(recipe, Map.of()), product.measurement(), object, product.object());
  }

  @Override
  Plan smallest(Options options, Instant deadline) {
    return new Plan(
        unchecked(() -> search.smallest(options.iterations(), options.seed(), deadline)), Map.of());
  }

  @Override
  RecordedModule entry(Anchor anchor, Plan plan, long bytes) {
    return unchecked(() -> file.entry(anchor, objective, plan.module(), bytes));
  }
}
