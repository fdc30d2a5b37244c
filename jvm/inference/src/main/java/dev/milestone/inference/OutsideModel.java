package dev.milestone.inference;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import dev.milestone.core.forecast.Counsel;
import dev.milestone.core.forecast.OutsideCounsel;
import dev.milestone.core.outside.Model;
import dev.milestone.core.outside.ModelFile;
import dev.milestone.core.outside.Role;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A user's ONNX model, held to the interface of its role when it is loaded and at every answer. */
public final class OutsideModel implements Model, AutoCloseable {
  /** Bounds the memory that a large module takes. */
  private static final int BATCH = 1024;

  /** A scorer that states no error must still predict a gain of 1%. */
  private static final double USUAL_ERROR = 0.01;

  /** For the loading, and for each batch. A sound model needs a thousandth of that time. */
  private static final Duration MOST_TIME = Duration.ofMinutes(1);

  private static final int MOST_MEGABYTES = 2048;

  private final ModelFile file;
  private final ModelWatch watch;
  private final Role role;
  private final OrtSession session;
  private final List<String> columns;
  private final int[] places;
  private final double error;

  private OutsideModel(ModelFile file, ModelWatch watch, OrtSession session) throws OrtException {
    this.watch = watch;
    this.file = file;
    this.session = session;
    role = file.role();
    Map<String, String> metadata = session.getMetadata().getCustomMetadata();
    String version = Integer.toString(Role.VERSION);
    String stated = metadata.getOrDefault(Role.VERSION_KEY, version).strip();
    if (!stated.equals(version)) {
      throw file.refusal(Role.VERSION_KEY + " " + version, stated);
    }
    String named = metadata.get(Role.COLUMNS_KEY);
    columns = named == null ? role.columns() : List.of(named.strip().split("[,\\s]+", 0));
    places = columns.stream().mapToInt(this::placeOf).toArray();
    error = errorIn(metadata.get(Role.ERROR_KEY));
    checkInput(session.getInputInfo(), named != null);
    checkOutput(session.getOutputInfo());
  }

  /**
   * Reads and checks a model.
   *
   * @throws MilestoneException with what was expected and what was found, if it does not fit
   */
  public static OutsideModel load(Role role, Path path) {
    ModelFile file = new ModelFile(role, path);
    byte[] bytes = OnnxScreen.bytesOf(file);
    ModelWatch watch = new ModelWatch(file, MOST_TIME, MOST_MEGABYTES);
    // On this thread, so that a fault of the installation is reported as one.
    OnnxLibraries.environment();
    try {
      OrtSession session = watch.run(() -> OnnxNetwork.open(bytes));
      try {
        return new OutsideModel(file, watch, session);
      } catch (OrtException | RuntimeException unfit) {
        session.close();
        throw unfit;
      }
    } catch (OrtException failure) {
      throw file.refusal(
          "a model that ONNX Runtime can load", "the error: " + failure.getMessage());
    }
  }

  private int placeOf(String column) {
    int place = role.columns().indexOf(column);
    if (place < 0) {
      throw file.refusal("known columns in " + Role.COLUMNS_KEY, "'" + column + "'");
    }
    return place;
  }

  private double errorIn(@Nullable String text) {
    double stated;
    try {
      stated = text == null ? USUAL_ERROR : Double.parseDouble(text);
    } catch (NumberFormatException notANumber) {
      stated = Double.NaN;
    }
    if (!(stated >= 0 && stated <= 1)) {
      throw file.refusal(Role.ERROR_KEY + " from 0 to 1", "'" + text + "'");
    }
    return stated;
  }

  private void checkInput(Map<String, NodeInfo> inputs, boolean namesColumns) {
    long[] shape = floatShape(inputs.get(Role.INPUT));
    if (inputs.size() != 1
        || shape == null
        || !Arrays.equals(shape, new long[] {-1, places.length})) {
      throw file.refusal(
          "one input '%s' of float32 [N, %d] (%s)"
              .formatted(
                  Role.INPUT,
                  places.length,
                  (namesColumns ? "the columns in " : "every column, since it has no ")
                      + Role.COLUMNS_KEY),
          describe(inputs));
    }
  }

  /** Exporters often leave an output's shape open, so each answer is checked as well. */
  private void checkOutput(Map<String, NodeInfo> outputs) {
    long[] shape = floatShape(outputs.get(role.output()));
    if (shape == null || shape.length > 2 || (shape.length == 2 && shape[1] > 1)) {
      throw file.refusal(
          "an output '" + role.output() + "' of float32 [N, 1] or [N]", describe(outputs));
    }
  }

  private static long @Nullable [] floatShape(@Nullable NodeInfo node) {
    return node != null
            && node.getInfo() instanceof TensorInfo info
            && info.type == OnnxJavaType.FLOAT
        ? info.getShape()
        : null;
  }

  private static String describe(Map<String, NodeInfo> nodes) {
    List<String> parts = new ArrayList<>();
    nodes.forEach(
        (name, node) ->
            parts.add(
                ("'" + name + "' ")
                    + (node.getInfo() instanceof TensorInfo info
                        ? "of " + describe(info)
                        : "that is not a tensor")));
    return parts.isEmpty() ? "none" : String.join(" and ", parts);
  }

  private static String describe(TensorInfo info) {
    String type =
        switch (info.type) {
          case FLOAT -> "float32";
          case DOUBLE -> "float64";
          default -> info.type.name().toLowerCase(Locale.ROOT);
        };
    return type + " " + Arrays.toString(info.getShape()).replace("-1", "N");
  }

  @Override
  public String name() {
    return file.path().toString();
  }

  @Override
  public List<String> columns() {
    return columns;
  }

  /** The given counsel, with this scorer as its only judge of time. */
  public Counsel judging(Counsel ours) {
    return new OutsideCounsel(ours, this, error);
  }

  @Override
  public float[] answer(List<float[]> rows) {
    FloatBuffer answers = FloatBuffer.allocate(rows.size());
    for (int first = 0; first < rows.size(); first += BATCH) {
      answers.put(run(rows.subList(first, Math.min(first + BATCH, rows.size()))));
    }
    for (float answer : answers.array()) {
      if (!Float.isFinite(answer)) {
        throw file.refusal("finite numbers in '" + role.output() + "'", Float.toString(answer));
      }
    }
    return answers.array();
  }

  private FloatBuffer run(List<float[]> rows) {
    FloatBuffer matrix = FloatBuffer.allocate(rows.size() * places.length);
    for (float[] row : rows) {
      for (int place : places) {
        matrix.put(row[place]);
      }
    }
    long count = rows.size();
    try (OrtSession.Result result = watch.run(() -> infer(matrix.flip(), count))) {
      OnnxTensor output = (OnnxTensor) result.get(0);
      long[] shape = output.getInfo().getShape();
      if (!Arrays.equals(shape, new long[] {count})
          && !Arrays.equals(shape, new long[] {count, 1})) {
        throw file.refusal(
            "one number in '" + role.output() + "' for each of " + count + " rows",
            describe(output.getInfo()));
      }
      return output.getFloatBuffer();
    } catch (OrtException failure) {
      throw file.refusal("answers for " + count + " rows", "the error: " + failure.getMessage());
    }
  }

  private OrtSession.Result infer(FloatBuffer matrix, long count) throws OrtException {
    try (OnnxTensor input =
        OnnxTensor.createTensor(
            OnnxLibraries.environment(), matrix, new long[] {count, places.length})) {
      return session.run(Map.of(Role.INPUT, input), Set.of(role.output()));
    }
  }

  @Override
  public void close() {
    if (watch.isBusy()) {
      return;
    }
    try {
      session.close();
    } catch (OrtException failure) {
      throw new IllegalStateException("cannot close " + name(), failure);
    }
  }
}
