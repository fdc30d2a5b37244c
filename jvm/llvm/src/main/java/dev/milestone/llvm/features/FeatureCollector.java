package dev.milestone.llvm.features;

import dev.milestone.core.features.FeatureGroup;
import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.graph.CallKind;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.FunctionTrait;
import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.graph.Opcode;
import dev.milestone.core.ir2vec.EntityWeights;
import dev.milestone.core.wire.WireReader;
import dev.milestone.llvm.ir.IrModule;
import dev.milestone.llvm.ir.ListingBuilder;
import dev.milestone.llvm.ir2vec.Encoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts together Protean's feature set (PFS) for each function that a module defines. */
public final class FeatureCollector {
  private final List<GraphFunction> functions;
  private final List<Analysis> analyses = new ArrayList<>();
  private final List<Census> censuses = new ArrayList<>();
  private final CallFlow flow;
  private final float[] moduleRow = new float[FeatureSet.FUNCTION_WIDTH];
  private double heat;
  private final Map<Integer, EntityWeights> ir2vec = new HashMap<>();

  /** The graph and the analyses must be of the same module. */
  FeatureCollector(Cdfg graph, WireReader analysed) {
    functions = graph.functions();
    for (GraphFunction function : functions) {
      analyses.add(Analysis.read(analysed));
      censuses.add(new Census(graph, function));
    }
    flow = new CallFlow(functions, analyses);
    addModule(new Row(FeatureGroup.MODULE, moduleRow), graph.nodes());
  }

  /**
   * In module order. A function without a name is left out, since no plan can name it.
   *
   * @param module the graph's, if the states are to hold IR2Vec's flow-aware encoding
   */
  public static Map<String, FunctionState> byName(
      Cdfg graph, WireReader analysed, @Nullable IrModule module) {
    FeatureCollector collector = new FeatureCollector(graph, analysed);
    if (module != null) {
      collector.encode(module, Encoder.Encoding.FLOW);
    }
    Map<String, FunctionState> states = new LinkedHashMap<>();
    for (int function = 0; function < graph.functions().size(); function++) {
      states.put(graph.functions().get(function).name(), collector.state(function));
    }
    states.remove("");
    return states;
  }

  /** From now on the states hold IR2Vec's weights, for the same loops as the features. */
  void encode(IrModule module, Encoder.Encoding encoding) {
    ListingBuilder listings = new ListingBuilder(module);
    Encoder encoder = new Encoder(encoding);
    for (int rank = 0; rank < functions.size(); rank++) {
      int function = flow.calleesFirst(rank);
      List<int[]> loops = analyses.get(function).loopBlocks();
      ir2vec.put(function, encoder.encode(function, listings.listing(function), loops));
    }
  }

  /** A function's row with only the module's columns filled. */
  float[] moduleRow() {
    return moduleRow;
  }

  FunctionState state(int function) {
    Analysis analysis = analyses.get(function);
    Census census = censuses.get(function);
    float[] features = analysis.features();
    census.addBody(new Row(FeatureGroup.BODY, features));
    census.addCallSites(new Row(FeatureGroup.CALL_SITE, features));
    flow.addCallees(function, new Row(FeatureGroup.CALLEES, features));
    Row callers = new Row(FeatureGroup.CALLERS, features);
    flow.addCallers(function, callers);
    callers.addPercent("heat_share", heatOf(function), heat);
    census.addLinkage(callers);
    int first = FeatureGroup.MODULE.offset();
    System.arraycopy(moduleRow, first, features, first, FeatureGroup.MODULE.columns().size());
    return new FunctionState(
        features, analysis.loops(), analysis.work(), flow.entries(function), ir2vec.get(function));
  }

  private double heatOf(int function) {
    return analyses.get(function).work() * flow.entries(function);
  }

  private void addModule(Row row, int instructions) {
    int blocks = 0;
    int loops = 0;
    int calls = 0;
    int external = 0;
    int memory = 0;
    int floats = 0;
    int vectors = 0;
    int local = 0;
    int recursive = 0;
    int largest = 0;
    int height = 0;
    double hottest = 0;
    for (int function = 0; function < functions.size(); function++) {
      Census census = censuses.get(function);
      blocks += census.blocks();
      loops += census.loops();
      calls += census.calls();
      external += census.count(CallKind.EXTERNAL);
      memory += census.count(Opcode.LOAD, Opcode.STORE);
      floats += census.count(Opcode.FNEG, Opcode.FREM);
      vectors += census.vectors();
      local += functions.get(function).has(FunctionTrait.LOCAL) ? 1 : 0;
      recursive += flow.isRecursive(function) ? 1 : 0;
      largest = Math.max(largest, functions.get(function).nodes());
      height = Math.max(height, flow.height(function));
      hottest = Math.max(hottest, heatOf(function));
      heat += heatOf(function);
    }
    row.add("module_functions", functions.size());
    row.add("module_instructions", instructions);
    row.add("module_blocks", blocks);
    row.add("module_loops", loops);
    row.add("module_calls", calls);
    row.add("module_recursive", recursive);
    row.add("module_largest", largest);
    row.add("module_call_height", height);
    row.addPercent("module_local", local, functions.size());
    row.addPercent("module_external_calls", external, calls);
    row.addPercent("module_memory", memory, instructions);
    row.addPercent("module_float", floats, instructions);
    row.addPercent("module_vectors", vectors, instructions);
    row.addPercent("module_hottest", hottest, heat);
  }
}
