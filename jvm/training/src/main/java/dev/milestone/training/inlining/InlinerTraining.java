package dev.milestone.training.inlining;

import ai.djl.ndarray.NDManager;
import com.google.gson.Gson;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.outside.Role;
import dev.milestone.core.outside.SiteRows;
import dev.milestone.training.Algebra;
import dev.milestone.training.Descent;
import dev.milestone.training.Layer;
import dev.milestone.training.OnnxAlgebra;
import dev.milestone.training.Provenance;
import dev.milestone.training.Standardisation;
import dev.milestone.training.Torch;
import java.nio.FloatBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.EnumeratedDistribution;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.util.Pair;

/**
 * Trains a perceptron to predict the bytes that overruling LLVM saves at a call. The exported model
 * overrules it where that is clear of a margin, and has no opinion elsewhere.
 */
public final class InlinerTraining {
  private static final List<String> COLUMNS = SiteRows.SITE_COLUMNS;
  private static final int WIDTH = COLUMNS.size();
  private static final int COST = COLUMNS.indexOf("site_cost");
  private static final int HIDDEN = 48;
  private static final int BATCH = 128;
  private static final float DROPOUT = 0.1f;
  private static final List<Layer> LAYERS =
      List.of(
          new Layer("first", WIDTH, HIDDEN),
          new Layer("second", HIDDEN, HIDDEN),
          new Layer("last", HIDDEN, 1));

  /** In bytes: the network's unit, the most that one label counts for, and the margin. */
  private static final float UNIT = 10;

  private static final float LARGEST = 40;
  private static final float MARGIN = 2;

  /** A call goes unmeasured if it promised least, so it counts as a loss. */
  private static final float UNMEASURED = -4;

  private static final double UNMEASURED_WEIGHT = 0.3;

  /** How a model came to be. It is kept in the model's metadata, and no compile reads it. */
  public record Origin(
      String trainer,
      long seed,
      int steps,
      long files,
      int calls,
      long measured,
      Map<String, String> versions) {}

  /** An ONNX file's content. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Trained(byte[] onnx, Origin origin) {}

  private final List<LabelledSite> sites;
  private final Map<String, Long> callsOfFile;

  public InlinerTraining(List<LabelledSite> sites) {
    if (sites.stream().noneMatch(LabelledSite::isMeasured)) {
      throw new MilestoneException(
          "no call has a label; run `milestone outside sites` with --evaluations above 0");
    }
    this.sites = sites;
    callsOfFile =
        sites.stream().collect(Collectors.groupingBy(LabelledSite::file, Collectors.counting()));
  }

  public Trained network(long seed, int steps) {
    Standardisation scaling =
        Standardisation.of(
            sites.stream().map(site -> FeatureSet.scaled(site.features(), WIDTH)).toList(),
            WIDTH,
            column -> 0.5);
    try (NDManager manager = Torch.start(seed)) {
      Descent descent =
          new Descent(manager, LAYERS, Map.of(), seed, steps, Descent.Pace.linear(4e-3, 0.02f));
      EnumeratedDistribution<LabelledSite> draws =
          new EnumeratedDistribution<>(
              new Well19937c(seed),
              sites.stream().map(site -> Pair.create(site, weight(site))).toList());
      for (int step = 0; step < steps; step++) {
        FloatBuffer rows = FloatBuffer.allocate(BATCH * WIDTH);
        float[] targets = new float[BATCH];
        for (int row = 0; row < BATCH; row++) {
          LabelledSite site = draws.sample();
          rows.put(site.features());
          targets[row] = target(site) / UNIT;
        }
        descent.accumulate(
            torch ->
                saving(torch, scaling, torch.matrix(rows.array(), WIDTH))
                    .sub(torch.matrix(targets, 1))
                    .square()
                    .mean());
        descent.step();
      }
      OnnxAlgebra onnx = new OnnxAlgebra("inliner", descent.averaged().toFloats());
      String rows = onnx.input(Role.INPUT, WIDTH);
      String lead =
          onnx.relu(onnx.subtract(saving(onnx, scaling, rows), number(onnx, MARGIN / UNIT)));
      // 1 where LLVM keeps the call, and -1 where it inlines it.
      String against =
          onnx.subtract(
              number(onnx, 1),
              onnx.multiply(column(onnx, rows, SiteRows.LLVM_INLINES), number(onnx, 2)));
      return export(
          onnx,
          onnx.multiply(lead, against),
          origin(
              "perceptron on the squared error of bytes saved",
              seed,
              steps,
              Provenance.currentVersions()));
    }
  }

  /** The unlearned twin: the one threshold on LLVM's cost that saves most on the labels. */
  public Trained threshold() {
    int best =
        IntStream.rangeClosed(-10, 40)
            .mapToObj(step -> 5 * step)
            .max(Comparator.comparingDouble(this::savedBelow))
            .orElseThrow();
    OnnxAlgebra onnx = new OnnxAlgebra("threshold", Map.of());
    String cost = column(onnx, onnx.input(Role.INPUT, WIDTH), "site_cost");
    return export(
        onnx,
        onnx.subtract(number(onnx, best - 0.5f), cost),
        origin("inlines at a cost below " + best, 0, 0, Map.of()));
  }

  private double savedBelow(int threshold) {
    int llvm = COLUMNS.indexOf(SiteRows.LLVM_INLINES);
    return sites.stream()
        .filter(site -> (site.features()[COST] < threshold) != (site.features()[llvm] > 0))
        .mapToDouble(site -> weight(site) * target(site))
        .sum();
  }

  /** A large file must not drown the others. */
  private double weight(LabelledSite site) {
    return (site.isMeasured() ? 1 : UNMEASURED_WEIGHT)
        / Math.sqrt((double) callsOfFile.getOrDefault(site.file(), 1L));
  }

  private static float target(LabelledSite site) {
    // Without the term for the cost, nothing would teach that copying a large callee loses.
    float saving =
        site.isMeasured() ? site.saving() : UNMEASURED - Math.max(0, site.features()[COST]) / 2;
    return Math.max(-LARGEST, Math.min(saving, LARGEST));
  }

  private static <T, N> T saving(Algebra<T, N> algebra, Standardisation scaling, T rows) {
    T negated = algebra.multiply(rows, number(algebra, -1));
    T logarithms =
        algebra.subtract(algebra.log1p(algebra.relu(rows)), algebra.log1p(algebra.relu(negated)));
    T values = scaling.apply(algebra, logarithms);
    for (Layer layer : LAYERS.subList(0, 2)) {
      values = algebra.dropout(algebra.relu(algebra.dense(layer, values)), DROPOUT);
    }
    return algebra.dense(LAYERS.get(2), values);
  }

  private static <T, N> T number(Algebra<T, N> algebra, float value) {
    return algebra.constant(new float[] {value});
  }

  private static String column(OnnxAlgebra onnx, String rows, String name) {
    return onnx.columns(rows, COLUMNS.indexOf(name), COLUMNS.indexOf(name) + 1);
  }

  private Origin origin(String trainer, long seed, int steps, Map<String, String> versions) {
    return new Origin(
        trainer,
        seed,
        steps,
        callsOfFile.size(),
        sites.size(),
        sites.stream().filter(LabelledSite::isMeasured).count(),
        versions);
  }

  private static Trained export(OnnxAlgebra onnx, String votes, Origin origin) {
    onnx.output(Role.INLINER.output(), votes, 1);
    return new Trained(
        onnx.toBytes(
            Map.of(
                Role.VERSION_KEY,
                Integer.toString(Role.VERSION),
                Role.COLUMNS_KEY,
                String.join(",", COLUMNS),
                "provenance",
                new Gson().toJson(origin))),
        origin);
  }
}
