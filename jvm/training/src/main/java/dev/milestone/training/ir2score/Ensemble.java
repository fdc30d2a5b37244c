package dev.milestone.training.ir2score;

import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.inference.forecast.Ir2Score;
import dev.milestone.inference.forecast.StateSequences;
import dev.milestone.inference.forecast.StateSequences.Part;
import dev.milestone.training.Algebra;
import dev.milestone.training.OnnxAlgebra;
import dev.milestone.training.Standardisation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** IR2Score as a whole: a few Transformers that are trained apart, behind one scaling of inputs. */
final class Ensemble {
  /** Mutes the rare columns. */
  private static final double LEAST_DEVIATION = 1.5;

  /** Nothing lies further than so many deviations from what training saw. */
  private static final float FARTHEST = 4;

  final List<Transformer> members;
  private final FeatureSource source;

  private final List<Standardisation> scalings = new ArrayList<>();

  /** Earlier models' scaling is not kept: it would hide features that only new functions have. */
  Ensemble(FeatureSource source, StateSequences sample) {
    this.source = source;
    members =
        IntStream.rangeClosed(1, Ir2Score.MEMBERS)
            .mapToObj(member -> new Transformer("member" + member + "_", source))
            .toList();
    for (Part part : Part.values()) {
      scalings.add(fit(sample.matrix(part), part.width(source)));
    }
  }

  private static Standardisation fit(float[] matrix, int width) {
    List<float[]> rows = new ArrayList<>();
    for (int start = 0; start < matrix.length; start += width) {
      rows.add(Arrays.copyOfRange(matrix, start, start + width));
    }
    return Standardisation.of(rows, width, column -> LEAST_DEVIATION);
  }

  /** Asks for each part once. */
  <T, N> Transformer.Inputs<T> inputs(Algebra<T, N> algebra, Function<Part, T> parts) {
    List<T> raw = Arrays.stream(Part.values()).map(parts).toList();
    List<T> scaled = new ArrayList<>();
    for (Part part : Part.values()) {
      T rows = scalings.get(part.ordinal()).apply(algebra, raw.get(part.ordinal()));
      scaled.add(algebra.clip(rows, -FARTHEST, FARTHEST));
    }
    int last = Part.FUNCTIONS.width(source) - 1;
    return new Transformer.Inputs<>(
        scaled, algebra.columns(raw.get(Part.FUNCTIONS.ordinal()), last, last + 1));
  }

  byte[] toOnnx(Map<String, float[]> weights) {
    OnnxAlgebra onnx = new OnnxAlgebra("ir2score", weights);
    Transformer.Inputs<String> inputs =
        inputs(onnx, part -> onnx.input(part.tensor, part.width(source)));
    List<String> answers = members.stream().map(one -> one.logarithms(onnx, inputs)).toList();
    onnx.output(Ir2Score.OUTPUT, onnx.join(answers), 2 * Ir2Score.MEMBERS);
    return onnx.toBytes();
  }
}
