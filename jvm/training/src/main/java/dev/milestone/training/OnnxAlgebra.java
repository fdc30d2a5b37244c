package dev.milestone.training;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.milestone.core.MilestoneException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Writes the networks as an ONNX graph. A matrix, or an averaging, is its name in that graph. */
public final class OnnxAlgebra implements Algebra<String, String> {
  /** The first whose ScatterND can add. */
  private static final int OPERATOR_SET = 16;

  /** The first with LayerNormalization. */
  private static final int NORMALISING_OPERATOR_SET = 17;

  private static final int FILE_FORMAT = 8;

  private final GraphProto.Builder graph = GraphProto.newBuilder();
  private final Map<String, float[]> weights;
  private int operatorSet = OPERATOR_SET;

  public OnnxAlgebra(String name, Map<String, float[]> weights) {
    graph.setName(name);
    this.weights = weights;
  }

  /** The weights and constants of a model that this class wrote, by name. */
  public static Map<String, float[]> weightsOf(String file, byte[] model) {
    Map<String, float[]> weights = new HashMap<>();
    try {
      for (TensorProto tensor : ModelProto.parseFrom(model).getGraph().getInitializerList()) {
        if (tensor.getDataType() == TensorProto.DataType.FLOAT_VALUE) {
          ByteBuffer bytes = tensor.getRawData().asReadOnlyByteBuffer();
          float[] values = new float[bytes.remaining() / Float.BYTES];
          bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
          weights.put(tensor.getName(), values);
        }
      }
    } catch (InvalidProtocolBufferException failure) {
      throw new MilestoneException(
          file + " is not an ONNX model; start from a folder that `milestone train` wrote",
          failure);
    }
    return weights;
  }

  /** Declares an input with any number of rows. */
  public String input(String name, int width) {
    graph.addInput(tensor(name, TensorProto.DataType.FLOAT, width));
    return name;
  }

  /** Declares the three inputs that describe an averaging. */
  public String neighbours(String name) {
    graph.addInput(tensor(name + "_inputs", TensorProto.DataType.INT64));
    graph.addInput(tensor(name + "_outputs", TensorProto.DataType.INT64, 1));
    input(name + "_shares", 1);
    return name;
  }

  /** Makes an output of a matrix that nothing else reads. */
  public void output(String name, String matrix, int width) {
    for (NodeProto.Builder node : graph.getNodeBuilderList()) {
      if (node.getOutput(0).equals(matrix)) {
        node.setOutput(0, name);
      }
    }
    graph.addOutput(tensor(name, TensorProto.DataType.FLOAT, width));
  }

  public byte[] toBytes() {
    return toBytes(Map.of());
  }

  public byte[] toBytes(Map<String, String> metadata) {
    ModelProto.Builder model = ModelProto.newBuilder();
    new TreeMap<>(metadata)
        .forEach((key, value) -> model.addMetadataPropsBuilder().setKey(key).setValue(value));
    return model
        .setIrVersion(FILE_FORMAT)
        .setProducerName("milestone train")
        .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(operatorSet))
        .setGraph(graph)
        .build()
        .toByteArray();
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
    operatorSet = NORMALISING_OPERATOR_SET;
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

  private String constantName() {
    return "constant" + graph.getInitializerCount();
  }

  private String node(String operator, List<String> inputs, AttributeProto... attributes) {
    String result = operator + graph.getNodeCount();
    graph
        .addNodeBuilder()
        .setOpType(operator)
        .addAllInput(inputs)
        .addOutput(result)
        .addAllAttribute(List.of(attributes));
    return result;
  }

  private String scalar(float value) {
    return floats(constantName(), new float[] {value});
  }

  private String floats(String name, float[] values, int... shape) {
    // A layer that is applied twice is stored once.
    if (graph.getInitializerList().stream().anyMatch(stored -> stored.getName().equals(name))) {
      return name;
    }
    ByteBuffer bytes =
        ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(values);
    TensorProto.Builder tensor =
        graph
            .addInitializerBuilder()
            .setName(name)
            .setDataType(TensorProto.DataType.FLOAT_VALUE)
            .setRawData(ByteString.copyFrom(bytes));
    Arrays.stream(shape).forEach(tensor::addDims);
    return name;
  }

  private String integers(long... values) {
    String name = constantName();
    TensorProto.Builder tensor =
        graph
            .addInitializerBuilder()
            .setName(name)
            .setDataType(TensorProto.DataType.INT64_VALUE)
            .addDims(values.length);
    Arrays.stream(values).forEach(tensor::addInt64Data);
    return name;
  }

  private static AttributeProto integer(String name, int value) {
    return AttributeProto.newBuilder()
        .setName(name)
        .setType(AttributeProto.AttributeType.INT)
        .setI(value)
        .build();
  }

  private static ValueInfoProto tensor(String name, TensorProto.DataType type, int... rowShape) {
    TensorShapeProto.Builder shape = TensorShapeProto.newBuilder();
    shape.addDimBuilder().setDimParam(name + "_rows");
    for (int length : rowShape) {
      shape.addDimBuilder().setDimValue(length);
    }
    TypeProto.Tensor tensor =
        TypeProto.Tensor.newBuilder().setElemType(type.getNumber()).setShape(shape).build();
    return ValueInfoProto.newBuilder()
        .setName(name)
        .setType(TypeProto.newBuilder().setTensorType(tensor))
        .build();
  }
}
