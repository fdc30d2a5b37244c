package dev.milestone.training;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDArrays;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.Activation;
import ai.djl.nn.core.Linear;
import ai.djl.nn.norm.Dropout;
import ai.djl.nn.norm.LayerNorm;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import dev.milestone.inference.GraphBatch;
import dev.milestone.inference.Neighbours;
import dev.milestone.inference.NodeEncoding;
import dev.milestone.training.Networks.GraphInputs;
import java.nio.ByteBuffer;
import java.util.List;

/** Computes the networks on DJL. Every array that it makes belongs to the given manager. */
public record TorchAlgebra(NDManager manager, Weights weights, boolean training)
    implements Algebra<NDArray, NDArray> {

  public NDArray matrix(float[] values, int width) {
    return manager.create(values, new Shape(values.length / width, width));
  }

  /** NDArray.mul(Number) frees its factor at once, though the backward pass still reads it. */
  public NDArray scaled(NDArray input, float factor) {
    return input.mul(manager.create(factor));
  }

  GraphInputs<NDArray, NDArray> inputs(GraphBatch batch) {
    ByteBuffer nodes = manager.allocateDirect(batch.nodes() * NodeEncoding.WIDTH * Float.BYTES);
    batch.putNodes(nodes.asFloatBuffer());
    float[] summaries = batch.summaries();
    return new GraphInputs<>(
        manager.create(nodes, new Shape(batch.nodes(), NodeEncoding.WIDTH), DataType.FLOAT32),
        sparse(batch.messages(), batch.nodes()),
        sparse(batch.pooling(), batch.nodes()),
        matrix(batch.sizes(), 1),
        matrix(summaries, summaries.length / batch.functions()));
  }

  public NDArray sparse(Neighbours neighbours, int columns) {
    long[] outputs = neighbours.outputs();
    float[] shares = neighbours.shares();
    float[] values = new float[outputs.length];
    for (int link = 0; link < values.length; link++) {
      values[link] = shares[(int) outputs[link]];
    }
    long[][] places = {outputs, neighbours.inputs()};
    // NDManager.createCoo lets go of these two arrays while the sparse one still points into them.
    return JniUtils.createSparseCoo(
        (PtNDArray) manager.create(places),
        (PtNDArray) manager.create(values),
        new Shape(neighbours.rows(), columns));
  }

  @Override
  public NDArray dense(Layer layer, NDArray input) {
    return Linear.linear(input, weights.get(layer.matrix()), weights.get(layer.bias()))
        .singletonOrThrow();
  }

  @Override
  public NDArray constant(float[] row) {
    return matrix(row, row.length);
  }

  @Override
  public NDArray relu(NDArray input) {
    return Activation.relu(input);
  }

  @Override
  public NDArray log1p(NDArray input) {
    return input.add(1).log();
  }

  @Override
  public NDArray add(NDArray left, NDArray right) {
    return left.add(right);
  }

  @Override
  public NDArray multiply(NDArray left, NDArray right) {
    return left.mul(right);
  }

  @Override
  public NDArray join(List<NDArray> parts) {
    return NDArrays.concat(new NDList(parts), 1);
  }

  @Override
  public NDArray clip(NDArray input, float least, float most) {
    return input.clip(least, most);
  }

  @Override
  public NDArray subtract(NDArray left, NDArray right) {
    return left.sub(right);
  }

  @Override
  public NDArray columns(NDArray input, int from, int to) {
    return JniUtils.slice((PtNDArray) input, 1, from, to, 1);
  }

  @Override
  public NDArray reshape(NDArray input, int width) {
    return input.reshape(-1, width);
  }

  @Override
  public NDArray normalise(NDArray input, int width) {
    Shape row = new Shape(width);
    return LayerNorm.layerNorm(input, row, manager.ones(row), manager.zeros(row), LEAST_VARIANCE)
        .singletonOrThrow();
  }

  @Override
  public NDArray attend(Attention attention, NDArray queries, NDArray keys, NDArray values) {
    NDArray scores =
        byHead(attention, scaled(queries, attention.scale()), attention.queries())
            .matMul(byHead(attention, keys, attention.keys()).swapAxes(2, 3));
    Shape pairs = new Shape(attention.heads(), attention.queries(), attention.keys());
    return scores
        .add(manager.create(attention.bias(), pairs))
        .softmax(3)
        .matMul(byHead(attention, values, attention.keys()))
        .swapAxes(1, 2)
        .reshape(-1, attention.width());
  }

  private static NDArray byHead(Attention attention, NDArray tokens, int length) {
    return tokens.reshape(-1, length, attention.heads(), attention.headWidth()).swapAxes(1, 2);
  }

  @Override
  public NDArray average(NDArray neighbours, NDArray input, int width, int fold) {
    return neighbours.matMul(input).reshape(-1, (long) width * fold);
  }

  @Override
  public NDArray dropout(NDArray input, float rate) {
    return training ? Dropout.dropout(input, rate, true).singletonOrThrow() : input;
  }
}
