package dev.milestone.training;

import ai.onnx.proto.OnnxMl.AttributeProto;
import com.google.protobuf.ByteString;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes the networks as an ONNX graph. A matrix, or an averaging, is its name in that graph. */
public final class OnnxAlgebra extends OnnxGraph implements Algebra<String, String> {

  /** The first with LayerNormalization. */
  private static final int NORMALISING_OPERATOR_SET = 17;

  private final Map<String, float[]> weights;

  public OnnxAlgebra(String name, Map<String, float[]> weights) {
    super(name);
    this.weights = weights;
  }

  @Override
  public String dense(Layer layer, String input) {
    String matrix = floats(layer.matrix(), weight(layer.matrix()), layer.outputs(), layer.inputs());
    String bias = floats(layer.bias(), weight(layer.bias()), 1, layer.outputs());
    return node("Gemm", List.of(input, matrix, bias), integer("transB", 1));
  }

  @Override
  public String constant(float[] row) {
    return constant(constantName(), row);
  }

  @Override
  public String constant(String name, float[] row) {
    return floats(name, row, 1, row.length);
  }

  @Override
  public String relu(String input) {
    return node("Relu", List.of(input));
  }

  @Override
  public String log1p(String input) {
    return node("Log", List.of(add(input, constant(new float[] {1}))));
  }

  @Override
  public String add(String left, String right) {
    return node("Add", List.of(left, right));
  }

  @Override
  public String multiply(String left, String right) {
    return node("Mul", List.of(left, right));
  }

  @Override
  public String join(List<String> parts) {
    return node("Concat", parts, integer("axis", 1));
  }

  @Override
  public String average(String neighbours, String input, int width, int fold) {
    String shares = neighbours + "_shares";
    String zeros = multiply(shares, constant(new float[width]));
    String linked = node("Gather", List.of(input, neighbours + "_inputs"));
    AttributeProto adding =
        AttributeProto.newBuilder()
            .setName("reduction")
            .setType(AttributeProto.AttributeType.STRING)
            .setS(ByteString.copyFromUtf8("add"))
            .build();
    String means =
        multiply(
            node("ScatterND", List.of(zeros, neighbours + "_outputs", linked), adding), shares);
    return fold == 1 ? means : reshape(means, width * fold);
  }

  @Override
  public String clip(String input, float least, float most) {
    return node("Clip", List.of(input, scalar(least), scalar(most)));
  }

  @Override
  public String subtract(String left, String right) {
    return node("Sub", List.of(left, right));
  }

  @Override
  public String columns(String input, int from, int to) {
    return node("Slice", List.of(input, integers(from), integers(to), integers(1)));
  }

  @Override
  public String reshape(String input, int width) {
    return node("Reshape", List.of(input, integers(-1, width)));
  }

  @Override
  public String normalise(String input, int width) {
    requireOperatorSet(NORMALISING_OPERATOR_SET);
    float[] gains = new float[width];
    Arrays.fill(gains, 1);
    AttributeProto epsilon =
        AttributeProto.newBuilder()
            .setName("epsilon")
            .setType(AttributeProto.AttributeType.FLOAT)
            .setF(LEAST_VARIANCE)
            .build();
    return node(
        "LayerNormalization", List.of(input, floats(constantName(), gains, width)), epsilon);
  }

  @Override
  public String attend(Attention attention, String queries, String keys, String values) {
    String asking = multiply(queries, scalar(attention.scale()));
    String scores =
        node(
            "MatMul",
            List.of(
                transpose(heads(attention, asking, attention.queries()), 0, 2, 1, 3),
                transpose(heads(attention, keys, attention.keys()), 0, 2, 3, 1)));
    String bias =
        floats(
            constantName(),
            attention.bias(),
            attention.heads(),
            attention.queries(),
            attention.keys());
    String shares = node("Softmax", List.of(add(scores, bias)));
    String answers = transpose(heads(attention, values, attention.keys()), 0, 2, 1, 3);
    return reshape(
        transpose(node("MatMul", List.of(shares, answers)), 0, 2, 1, 3), attention.width());
  }

  private String heads(Attention attention, String tokens, int length) {
    return node(
        "Reshape", List.of(tokens, integers(-1, length, attention.heads(), attention.headWidth())));
  }

  private String transpose(String input, int... axes) {
    AttributeProto.Builder order =
        AttributeProto.newBuilder().setName("perm").setType(AttributeProto.AttributeType.INTS);
    Arrays.stream(axes).forEach(order::addInts);
    return node("Transpose", List.of(input), order.build());
  }

  @Override
  public String dropout(String input, float rate) {
    return input;
  }

  private float[] weight(String name) {
    return Objects.requireNonNull(weights.get(name), name);
  }
}
