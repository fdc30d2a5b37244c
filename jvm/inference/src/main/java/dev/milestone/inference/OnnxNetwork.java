package dev.milestone.inference;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.milestone.core.MilestoneException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** One ONNX model, run on the calling thread: set its inputs, then ask for an output. */
public final class OnnxNetwork implements Feed, AutoCloseable {
  private final String file;
  private final OrtEnvironment environment = OnnxLibraries.environment();
  private final OrtSession session;
  private final Map<String, OnnxTensor> inputs = new HashMap<>();

  /** Kept from run to run, since only a garbage collection frees a direct buffer. */
  private final Map<String, ByteBuffer> buffers = new HashMap<>();

  public OnnxNetwork(String file, byte[] model) {
    this.file = file;
    try {
      session = open(model);
    } catch (OrtException failure) {
      throw unfit(String.valueOf(failure.getMessage()));
    }
  }

  static OrtSession open(byte[] model) throws OrtException {
    OrtEnvironment environment = OnnxLibraries.environment();
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      // With one thread there is no pool, and so none to pin to a core.
      options.setIntraOpNumThreads(1);
      options.setInterOpNumThreads(1);
      options.setOptimizationLevel(OrtSession.SessionOptions.OptLevel.NO_OPT);
      options.setCPUArenaAllocator(false);
      options.setMemoryPatternOptimization(false);
      options.addConfigEntry("session.disable_prepacking", "1");
      options.addConfigEntry("session.load_model_format", "ONNX");
      return environment.createSession(model, options);
    }
  }

  @Override
  public FloatBuffer floats(String name, int rows, int width) {
    FloatBuffer values = buffer(name, rows * width * Float.BYTES).asFloatBuffer();
    try {
      inputs.put(name, OnnxTensor.createTensor(environment, values, new long[] {rows, width}));
    } catch (OrtException failure) {
      throw unfit(String.valueOf(failure.getMessage()));
    }
    return values;
  }

  /** Sets the three inputs that describe an averaging. */
  @Override
  public void set(String name, Neighbours neighbours) {
    long[] from = neighbours.inputs();
    setIndices(name + "_inputs", from, new long[] {from.length});
    setIndices(name + "_outputs", neighbours.outputs(), new long[] {from.length, 1});
    set(name + "_shares", neighbours.shares(), 1);
  }

  private void setIndices(String name, long[] indices, long[] shape) {
    ByteBuffer bytes = buffer(name, indices.length * Long.BYTES);
    bytes.asLongBuffer().put(indices);
    try {
      inputs.put(name, OnnxTensor.createTensor(environment, bytes.asLongBuffer(), shape));
    } catch (OrtException failure) {
      throw unfit(String.valueOf(failure.getMessage()));
    }
  }

  private ByteBuffer buffer(String name, int bytes) {
    ByteBuffer buffer = buffers.get(name);
    if (buffer == null || buffer.capacity() < bytes) {
      buffer =
          ByteBuffer.allocateDirect(bytes + bytes / 4 + Long.BYTES).order(ByteOrder.nativeOrder());
      buffers.put(name, buffer);
    }
    return buffer.clear().limit(bytes);
  }

  /** Runs the model on the inputs that were set, and forgets them. */
  public float[] run(String output, int rows, int width) {
    try (OrtSession.Result result = session.run(inputs, Set.of(output))) {
      long[] shape = {rows, width};
      if (!(result.get(0) instanceof OnnxTensor tensor)
          || !Arrays.equals(tensor.getInfo().getShape(), shape)) {
        throw unfit("its output " + output + " does not have the shape " + Arrays.toString(shape));
      }
      FloatBuffer values = tensor.getFloatBuffer();
      if (values == null) {
        throw unfit("its output " + output + " does not hold floats");
      }
      float[] matrix = new float[rows * width];
      values.get(matrix);
      return matrix;
    } catch (OrtException failure) {
      throw unfit(String.valueOf(failure.getMessage()));
    } finally {
      for (OnnxTensor input : inputs.values()) {
        input.close();
      }
      inputs.clear();
    }
  }

  private MilestoneException unfit(String cause) {
    return ModelFiles.damaged(
        file, "is not the network that its book describes: " + cause.replace('\n', ' '));
  }

  @Override
  public void close() {
    try {
      session.close();
    } catch (OrtException failure) {
      throw new IllegalStateException("cannot close " + file, failure);
    }
  }
}
