package dev.milestone.training;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.training.GradientCollector;
import dev.milestone.inference.Embeddings;
import dev.milestone.inference.FunctionEncoder;
import dev.milestone.inference.GraphBatch;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LossTest {
  /** PyTorch borrows the memory of Java's buffers, and reads it again on the way back. */
  @Test
  void aGarbageCollectionBeforeTheBackwardPassChangesNoGradient() throws InterruptedException {
    assertArrayEquals(gradient(false), gradient(true));
  }

  private static float[] gradient(boolean collect) throws InterruptedException {
    List<Example> batch = Example.of(PlantedLabels.units(false).subList(0, 1));
    int recipes = PlantedLabels.BOOK.functionRecipes().size();
    Networks networks =
        new Networks(
            new Standardisation(batch, FunctionEncoder.summaryWidth(PlantedLabels.FACTS)),
            recipes,
            3);
    GraphBatch graphs = new GraphBatch();
    batch.forEach(example -> graphs.add(example.function(), 0, example.function().nodes()));
    try (NDManager manager = Torch.start(1);
        GradientCollector gradients = manager.getEngine().newGradientCollector()) {
      Weights weights = new Weights(manager, networks.layers(), 1, true, Map.of());
      TorchAlgebra torch = new TorchAlgebra(manager, weights, true);
      NDArray embeddings = networks.embed(torch, torch.inputs(graphs));
      Episodes.Values zeros =
          (rows, histories) -> new float[rows.length / Embeddings.WIDTH * recipes];
      Episodes episodes =
          new Episodes(batch, embeddings.toFloatArray(), recipes, zeros, new Random(1));
      Loss loss = new Loss(torch, networks, batch, embeddings);
      NDArray total =
          loss.ofValues(episodes, recipes, 1)
              .add(loss.ofPredictions(Example.predictions(recipes, 3)));
      if (collect) {
        System.gc();
        Thread.sleep(200); // Another thread frees the buffers.
      }
      gradients.backward(total);
      return weights.get(networks.layers().get(0).matrix()).getGradient().toFloatArray();
    }
  }
}
