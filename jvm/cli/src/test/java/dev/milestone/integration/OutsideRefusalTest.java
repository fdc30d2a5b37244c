package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.outside.Role;
import dev.milestone.core.outside.SiteRows;
import dev.milestone.inference.OutsideModel;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A user's model that does not fit is refused, with what was expected and what was found. */
class OutsideRefusalTest extends Workbench {
  private static final List<float[]> ROWS =
      Collections.nCopies(3, new float[SiteRows.COLUMNS.size()]);

  private static String refusal(Path file) {
    return String.valueOf(
        assertThrows(
                MilestoneException.class,
                () -> {
                  try (OutsideModel model = OutsideModel.load(Role.INLINER, file)) {
                    model.answer(ROWS);
                  }
                })
            .getMessage());
  }

  private void assertRefused(Consumer<ModelProto.Builder> fault, String expected, String found)
      throws IOException {
    ModelProto.Builder model = TinyModels.constant(Role.INLINER, 1);
    fault.accept(model);
    String[] sides =
        refusal(TinyModels.write(model, folder.resolve("m.onnx"))).split(", found ", 2);
    assertSays(sides[0], "m.onnx is refused: expected ", expected);
    assertSays(sides[1], found);
  }

  private static TypeProto.Tensor.Builder input(ModelProto.Builder model) {
    return model.getGraphBuilder().getInputBuilder(0).getTypeBuilder().getTensorTypeBuilder();
  }

  /** Puts one more operator at the end, and leaves the output's shape open. */
  private static void append(
      ModelProto.Builder model, String operator, AttributeProto.Builder... attributes) {
    model.getGraphBuilder().getNodeBuilder(0).setOutput(0, "sum");
    model
        .getGraphBuilder()
        .getOutputBuilder(0)
        .getTypeBuilder()
        .getTensorTypeBuilder()
        .clearShape();
    model
        .getGraphBuilder()
        .addNodeBuilder()
        .setOpType(operator)
        .addInput("sum")
        .addOutput("inline");
    Stream.of(attributes).forEach(model.getGraphBuilder().getNodeBuilder(1)::addAttribute);
  }

  /** Leaves a graph that gives back its input, whatever that is. */
  private static void echo(ModelProto.Builder model) {
    model.getGraphBuilder().clearInitializer().clearNode();
    model
        .getGraphBuilder()
        .addNodeBuilder()
        .setOpType("Identity")
        .addInput("features")
        .addOutput("inline");
    model.getGraphBuilder().getOutputBuilder(0).setType(model.getGraph().getInput(0).getType());
  }

  @Test
  void aModelGetsTheColumnsThatItNamesInAnyNumberOfRows() throws IOException {
    List<float[]> rows = new ArrayList<>();
    float[] expected = new float[2500];
    for (int row = 0; row < expected.length; row++) {
      rows.add(new float[SiteRows.COLUMNS.size()]);
      Arrays.fill(rows.get(row), 7);
      rows.get(row)[SiteRows.COLUMNS.indexOf("callee_blocks")] = row;
      expected[row] = 2f * row - 6;
    }
    Path file =
        TinyModels.write(
            TinyModels.linear(Role.INLINER, 1, Map.of("callee_blocks", 2f, "site_cost", -1f)),
            folder.resolve("m.onnx"));
    try (OutsideModel model = OutsideModel.load(Role.INLINER, file)) {
      assertArrayEquals(expected, model.answer(rows));
    }
  }

  @Test
  void anInputOfAnotherNameTypeOrShapeIsRefused() throws IOException {
    String wanted = "one input 'features' of float32 [N, 1]";
    assertRefused(
        model -> {
          model.getGraphBuilder().getInputBuilder(0).setName("X");
          model.getGraphBuilder().getNodeBuilder(0).setInput(0, "X");
        },
        wanted,
        "'X' of float32 [N, 1]");
    Consumer<ModelProto.Builder> doubles =
        model -> input(model).setElemType(TensorProto.DataType.DOUBLE_VALUE);
    assertRefused(doubles.andThen(OutsideRefusalTest::echo), wanted, "float64 [N, 1]");
    Consumer<ModelProto.Builder> flat = model -> input(model).getShapeBuilder().removeDim(1);
    assertRefused(flat.andThen(OutsideRefusalTest::echo), wanted, "float32 [N];");
    assertRefused(
        model -> input(model).getShapeBuilder().getDimBuilder(0).setDimValue(1), wanted, "[1, 1]");
    assertRefused(
        ModelProto.Builder::clearMetadataProps, "[N, " + SiteRows.COLUMNS.size() + "]", "[N, 1]");
  }

  @Test
  void anOutputOfAnotherNameOrShapeOrWithNoNumberIsRefused() throws IOException {
    assertRefused(
        model -> {
          model.getGraphBuilder().getOutputBuilder(0).setName("variable");
          model.getGraphBuilder().getNodeBuilder(0).setOutput(0, "variable");
        },
        "an output 'inline'",
        "'variable'");
    assertRefused(model -> append(model, "ReduceSum"), "each of 3 rows", "float32 [1, 1]");
    for (float answer : new float[] {Float.NaN, Float.NEGATIVE_INFINITY}) {
      Path file =
          TinyModels.write(TinyModels.constant(Role.INLINER, answer), folder.resolve("m.onnx"));
      assertSays(refusal(file), "expected finite numbers in 'inline', found " + answer);
    }
  }

  @Test
  void aModelThatReachesOutsideItselfOrDoesNotRepeatIsRefused() throws IOException {
    TensorProto.Builder external =
        TensorProto.newBuilder().setDataLocation(TensorProto.DataLocation.EXTERNAL);
    assertRefused(
        model -> model.getGraphBuilder().addInitializer(external), "one file", "external data");
    assertRefused(
        model -> append(model, "Constant", AttributeProto.newBuilder().setT(external)),
        "one file",
        "external data");
    assertRefused(
        model -> model.getGraphBuilder().getNodeBuilder(0).setDomain("my.ops"),
        "ai.onnx",
        "custom operator my.ops.Gemm");
    assertRefused(
        model -> append(model, "RandomUniformLike"), "nothing random", "RandomUniformLike");
    assertRefused(model -> append(model, "Invented"), "can load", "Invented");
  }

  @Test
  void aLaterVersionOrAnUnknownColumnIsRefused() throws IOException {
    assertRefused(
        model -> model.addMetadataPropsBuilder().setKey(Role.VERSION_KEY).setValue("2"),
        "milestone_version 1",
        "2");
    assertRefused(
        model -> model.getMetadataPropsBuilder(0).setValue("stock_work"),
        "known columns",
        "'stock_work'");
  }

  @Test
  void aFileThatIsCutShortIsRefusedWhereverItEnds() throws IOException {
    byte[] whole = TinyModels.constant(Role.INLINER, 1).build().toByteArray();
    for (int length = 0; length < whole.length; length++) {
      assertSays(
          refusal(Files.write(folder.resolve("m.onnx"), Arrays.copyOf(whole, length))),
          "is refused: expected");
    }
  }

  @Test
  void aRefusalIsACompilerErrorAndLeavesNoObject() throws IOException {
    TinyModels.write(TinyModels.constant(Role.SCORER, 0), folder.resolve("time.onnx"));
    for (String options : List.of("inliner=time.onnx", "scorer=absent.onnx")) {
      Subprocess.Result result =
          attempt(
              "MILESTONE_OPTIONS=" + options + " clang-19 -O2 $WITH -c $P/sites/calls.c -o a.o");
      assertEquals(1, result.status());
      assertTrue(
          result
              .errors()
              .matches("(?s).*error: .*model (time.onnx is refused|absent.onnx is missing).*"),
          result.errors());
      assertFalse(Files.exists(folder.resolve("a.o")));
    }
  }
}
