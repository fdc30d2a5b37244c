package dev.milestone.training;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import dev.milestone.inference.Embeddings;
import dev.milestone.inference.FunctionEncoder;
import dev.milestone.inference.GraphBatch;
import dev.milestone.inference.History;
import dev.milestone.inference.Policy;
import dev.milestone.lab.labels.LabelledUnit;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class OnnxExportTest {
  @Test
  void onnxRuntimeGivesTheTrainersOutputs() {
    List<LabelledUnit> units = PlantedLabels.units(false);
    int recipes = PlantedLabels.BOOK.functionRecipes().size();
    List<Example> examples = Example.of(units);
    Networks networks =
        new Networks(
            new Standardisation(examples, FunctionEncoder.summaryWidth(PlantedLabels.FACTS)),
            recipes,
            3);
    LabelledUnit unit = units.get(0);
    int functions = unit.stockBytes().length;
    GraphBatch batch = new GraphBatch();
    float[] histories = new float[functions * History.width(recipes)];
    for (int row = 0; row < functions; row++) {
      batch.add(examples.get(row).function(), 0, examples.get(row).function().nodes());
      History.start(200, 3).after(row % recipes, 190 + row).write(histories, row, recipes);
    }

    try (NDManager manager = Torch.start(1)) {
      Weights weights =
          new DqnTrainer(manager, networks, PlantedLabels.BOOK, 1).train(examples, 3, () -> {});
      TorchAlgebra torch = new TorchAlgebra(manager, weights, false);
      NDArray embeddings = networks.embed(torch, torch.inputs(batch));
      float[] expected = embeddings.toFloatArray();
      assertTrue(
          embeddings.sub(embeddings.mean(new int[] {0})).abs().max().getFloat() > 0.01,
          "the functions differ");

      OnnxExport export =
          new OnnxExport(networks, PlantedLabels.BOOK, PlantedLabels.FACTS, weights.toFloats());
      try (Policy policy = Policy.of(export.with(ModuleHead.untrained(3)))) {
        Embeddings actual = policy.embed(unit.graph(), unit.facts());
        for (int row = 0; row < functions; row++) {
          int start = row * Embeddings.WIDTH;
          assertArrayEquals(
              Arrays.copyOfRange(expected, start, start + Embeddings.WIDTH), actual.of(row), 1e-5f);
        }
        assertArrayEquals(
            networks
                .values(torch, embeddings, torch.matrix(histories, History.width(recipes)))
                .toFloatArray(),
            policy.functionValues(expected, histories),
            1e-5f);
      }
    }
  }
}
