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
import java.util.TreeMap;

/** An ONNX file under construction: its inputs, nodes, constants and outputs, each by name. */
public sealed class OnnxGraph permits OnnxAlgebra {
  /** The first whose ScatterND can add. */
  private static final int OPERATOR_SET = 16;

  private static final int FILE_FORMAT = 8;

  private final GraphProto.Builder graph = GraphProto.newBuilder();

  private int operatorSet = OPERATOR_SET;

  OnnxGraph(String name) {
    graph.setName(name);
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

  void requireOperatorSet(int version) {
    operatorSet = Math.max(operatorSet, version);
  }

  String constantName() {
    return "constant" + graph.getInitializerCount();
  }

  String node(String operator, List<String> inputs, AttributeProto... attributes) {
    String result = operator + graph.getNodeCount();
    graph
        .addNodeBuilder()
        .setOpType(operator)
        .addAllInput(inputs)
        .addOutput(result)
        .addAllAttribute(List.of(attributes));
    return result;
  }

  String scalar(float value) {
    return floats(constantName(), new float[] {value});
  }

  String floats(String name, float[] values, int... shape) {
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

  String integers(long... values) {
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

  static AttributeProto integer(String name, int value) {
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
