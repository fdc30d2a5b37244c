package dev.milestone.training;

import ai.djl.ndarray.NDManager;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.inference.FunctionEncoder;
import dev.milestone.inference.Models;
import dev.milestone.inference.Policy;
import dev.milestone.lab.bench.FixedBooks;
import dev.milestone.lab.labels.LabelledUnit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A finished run of training: the exported models, and how they were made and scored. */
public record Training(Models models, FixedBooks fixedBooks, Provenance provenance) {

  /**
   * Trains on the training units, and scores the export on the validation units.
   *
   * @param source names the labels in errors
   */
  public static Training run(
      String source,
      RecipeBook book,
      List<LabelledUnit> units,
      TrainingOptions options,
      Runnable afterEpoch) {
    TrainingSet set = TrainingSet.of(source, book, units);
    OnnxExport export = trainNetworks(set, options, afterEpoch);
    Models models = export.with(fitModuleHead(set, export));
    FixedBooks fixed = set.fixedBooks();
    try (Policy policy = Policy.of(models)) {
      List<HeldOutScore> scores = new Validation(policy, options.seed()).score(set.units(), fixed);
      return new Training(models, fixed, Provenance.of(set, options, models, scores));
    }
  }

  /** Writes a models folder. */
  public void write(Path folder) throws IOException {
    models.write(folder);
    fixedBooks.write(folder);
    Provenance.write(provenance, folder);
  }

  private static OnnxExport trainNetworks(
      TrainingSet set, TrainingOptions options, Runnable afterEpoch) {
    List<Example> examples = Example.of(set.training());
    Networks networks =
        new Networks(
            new Standardisation(examples, FunctionEncoder.summaryWidth(set.facts())),
            set.book().functionRecipes().size(),
            set.book().moduleRecipes().size());
    try (NDManager manager = Torch.start(options.seed())) {
      Weights weights =
          new DqnTrainer(manager, networks, set.book(), options.seed())
              .train(examples, options.epochs(), afterEpoch);
      return new OnnxExport(networks, set.book(), set.facts(), weights.toFloats());
    }
  }

  private static ModuleHead fitModuleHead(TrainingSet set, OnnxExport export) {
    try (Policy policy =
        Policy.of(export.with(ModuleHead.untrained(set.book().moduleRecipes().size())))) {
      return ModuleHead.fit(
          set.training().stream()
              .map(
                  unit ->
                      new ModuleHead.Sample(
                          unit, policy.embed(unit.graph(), unit.facts()).pooled()))
              .toList());
    }
  }
}
