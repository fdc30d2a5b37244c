package dev.milestone.training.forecast;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import dev.milestone.inference.Feed;
import dev.milestone.inference.Neighbours;
import dev.milestone.training.TorchAlgebra;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Hands inputs to DJL. Its arrays point into buffers that the next batch overwrites. */
final class TorchFeed implements Feed {
  private final Map<String, ByteBuffer> buffers = new HashMap<>();
  private final Map<String, Integer> rows = new HashMap<>();
  private final Map<String, Neighbours> averagings = new HashMap<>();

  @Override
  public FloatBuffer floats(String name, int height, int width) {
    int bytes = height * width * Float.BYTES;
    ByteBuffer buffer = buffers.get(name);
    if (buffer == null || buffer.capacity() < bytes) {
      buffer = ByteBuffer.allocateDirect(2 * bytes).order(ByteOrder.nativeOrder());
      buffers.put(name, buffer);
    }
    rows.put(name, height);
    return buffer.clear().limit(bytes).asFloatBuffer();
  }

  @Override
  public void set(String name, Neighbours neighbours) {
    averagings.put(name, neighbours);
  }

  Inputs<NDArray, NDArray> inputs(TorchAlgebra torch) {
    return new Inputs<>() {
      @Override
      public NDArray matrix(String name, int width) {
        ByteBuffer bytes = Objects.requireNonNull(buffers.get(name), name).slice();
        Shape shape = new Shape(rowsOf(name), width);
        return torch
            .manager()
            .create(bytes.order(ByteOrder.nativeOrder()), shape, DataType.FLOAT32);
      }

      @Override
      public NDArray averaging(String name, String of) {
        return torch.sparse(Objects.requireNonNull(averagings.get(name), name), rowsOf(of));
      }
    };
  }

  private int rowsOf(String name) {
    return Objects.requireNonNull(rows.get(name), name);
  }
}
