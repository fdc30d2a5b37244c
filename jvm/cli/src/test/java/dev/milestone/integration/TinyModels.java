package dev.milestone.integration;

import ai.onnx.proto.OnnxMl.ModelProto;
import dev.milestone.core.outside.Role;
import dev.milestone.training.Layer;
import dev.milestone.training.OnnxAlgebra;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Linear models in ONNX, as a user might export them. */
final class TinyModels {
  private TinyModels() {}

  /** Answers the bias plus each named column times its weight. */
  static ModelProto.Builder linear(Role role, float bias, Map<String, Float> weights)
      throws IOException {
    Layer layer = new Layer("only", weights.size(), 1);
    FloatBuffer matrix = FloatBuffer.allocate(weights.size());
    weights.values().forEach(matrix::put);
    OnnxAlgebra onnx =
        new OnnxAlgebra(
            "tiny", Map.of(layer.matrix(), matrix.array(), layer.bias(), new float[] {bias}));
    onnx.output(role.output(), onnx.dense(layer, onnx.input(Role.INPUT, weights.size())), 1);
    return ModelProto.parseFrom(
        onnx.toBytes(Map.of(Role.COLUMNS_KEY, String.join(", ", weights.keySet()))))
        .toBuilder();
  }

  /** Gives every row the same answer. */
  static ModelProto.Builder constant(Role role, float answer) throws IOException {
    return linear(role, answer, Map.of(role.columns().get(0), 0f));
  }

  static Path write(ModelProto.Builder model, Path file) throws IOException {
    return Files.write(file, model.build().toByteArray());
  }
}
