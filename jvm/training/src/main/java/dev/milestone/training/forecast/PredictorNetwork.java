package dev.milestone.training.forecast;

import ai.djl.ndarray.NDArray;
import dev.milestone.inference.forecast.Encoding;
import dev.milestone.inference.forecast.Votes;
import dev.milestone.training.Algebra;
import dev.milestone.training.Layer;
import dev.milestone.training.OnnxAlgebra;
import dev.milestone.training.TorchAlgebra;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A shape of the performance predictor (GNNPP), and its loss. */
sealed interface PredictorNetwork permits EnsemblePredictor, PaperPredictor {
  Encoding encoding();

  int members();

  int recipes();

  List<Layer> layers();

  /** One member's row of {@link Votes} for each function. */
  <T, N> T votes(Algebra<T, N> algebra, Inputs<T, N> inputs, int member);

  /** The loss of the columns that follow the embedding. */
  NDArray loss(TorchAlgebra torch, NDArray outputs, List<Lesson> batch);

  default byte[] export(Map<String, float[]> weights) {
    OnnxAlgebra onnx = new OnnxAlgebra("predictor", weights);
    Inputs<String, String> inputs = Inputs.declaredIn(onnx);
    List<String> votes =
        IntStream.range(0, members()).mapToObj(member -> votes(onnx, inputs, member)).toList();
    int width = Votes.width(encoding().embeddingWidth(), recipes());
    onnx.output("votes", onnx.join(votes), members() * width);
    return onnx.toBytes();
  }
}
