package dev.milestone.training.forecast;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import ai.djl.ndarray.NDManager;
import dev.milestone.inference.OnnxNetwork;
import dev.milestone.inference.forecast.Encoding;
import dev.milestone.inference.forecast.Portrait;
import dev.milestone.inference.forecast.Votes;
import dev.milestone.lab.corpus.Split;
import dev.milestone.training.Descent;
import dev.milestone.training.Torch;
import dev.milestone.training.TorchAlgebra;
import dev.milestone.training.Weights;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PredictorExportTest {
  @ParameterizedTest
  @EnumSource(Encoding.class)
  void onnxRuntimeGivesTheTrainersOutputs(Encoding encoding) {
    int recipes = PlantedSpecimens.BOOK.size();
    List<Lesson> lessons =
        PlantedSpecimens.of(Split.TRAIN, 9).stream()
            .map(specimen -> Lesson.of(specimen, PlantedSpecimens.BOOK, encoding))
            .toList();
    List<Portrait> portraits = lessons.stream().map(Lesson::portrait).toList();
    PredictorNetwork network =
        encoding == Encoding.PAPER
            ? new PaperPredictor(recipes)
            : new EnsemblePredictor(Design.CHOSEN, recipes, lessons, Map.of());
    try (NDManager manager = Torch.start(1)) {
      Weights weights =
          new PredictorTrainer(network, lessons, new Folds(0), 1)
              .train(manager, Map.of(), 5, Descent.Pace.linear(0.01, 0))
              .averaged();
      TorchAlgebra torch = new TorchAlgebra(manager, weights, false);
      TorchFeed feed = new TorchFeed();
      encoding.feed(portraits, feed);
      float[] expected =
          torch
              .join(
                  IntStream.range(0, network.members())
                      .mapToObj(member -> network.votes(torch, feed.inputs(torch), member))
                      .toList())
              .toFloatArray();
      try (OnnxNetwork onnx = new OnnxNetwork("predictor", network.export(weights.toFloats()))) {
        encoding.feed(portraits, onnx);
        int width = network.members() * Votes.width(encoding.embeddingWidth(), recipes);
        assertArrayEquals(expected, onnx.run("votes", portraits.size(), width), 1e-4f);
      }
    }
  }
}
