package dev.milestone.training;

import dev.milestone.core.plan.RecipeBook;
import dev.milestone.inference.Embeddings;
import dev.milestone.inference.FunctionEncoder;
import dev.milestone.inference.History;
import dev.milestone.inference.Models;
import dev.milestone.inference.NodeEncoding;
import dev.milestone.training.Networks.GraphInputs;
import java.util.HashMap;
import java.util.Map;

/** Turns trained weights into the two ONNX files, under the tensor names that Policy uses. */
record OnnxExport(Networks networks, RecipeBook book, int facts, Map<String, float[]> weights) {

  Models with(ModuleHead head) {
    return new Models(book, facts, embedding(), policy(head));
  }

  private byte[] embedding() {
    OnnxAlgebra onnx = new OnnxAlgebra("embedding", weights);
    GraphInputs<String, String> inputs =
        new GraphInputs<>(
            onnx.input("nodes", NodeEncoding.WIDTH),
            onnx.neighbours("messages"),
            onnx.neighbours("pooling"),
            onnx.input("sizes", 1),
            onnx.input("summaries", FunctionEncoder.summaryWidth(facts)));
    onnx.output("embeddings", networks.embed(onnx, inputs), Embeddings.WIDTH);
    return onnx.toBytes();
  }

  /** Both heads share a file, because each session adds to every compile's start-up. */
  private byte[] policy(ModuleHead head) {
    Map<String, float[]> all = new HashMap<>(weights);
    all.put(networks.moduleHead.matrix(), head.matrix());
    all.put(networks.moduleHead.bias(), head.bias());
    OnnxAlgebra onnx = new OnnxAlgebra("policy", all);
    int recipes = book.functionRecipes().size();
    String embeddings = onnx.input("embeddings", Embeddings.WIDTH);
    String histories = onnx.input("histories", History.width(recipes));
    onnx.output("function_values", networks.values(onnx, embeddings, histories), recipes);
    onnx.output(
        "module_values", onnx.dense(networks.moduleHead, embeddings), book.moduleRecipes().size());
    return onnx.toBytes();
  }
}
