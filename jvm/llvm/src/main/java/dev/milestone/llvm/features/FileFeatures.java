package dev.milestone.llvm.features;

import dev.milestone.core.features.FunctionState;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.wire.WireReader;
import dev.milestone.llvm.ir.CdfgBuilder;
import dev.milestone.llvm.ir.IrModule;
import dev.milestone.llvm.ir.LlvmLibraries;
import dev.milestone.llvm.ir2vec.Encoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The features of a file of IR, taken as it is, outside any compile.
 *
 * @param module a function's row with only the module's columns filled
 * @param functions every definition, in module order
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared or changed.
public record FileFeatures(float[] module, List<Function> functions) {
  public record Function(String name, FunctionState state) {}

  /** Each state holds IR2Vec's weights if an encoding is given. */
  public static FileFeatures read(Path file, Encoder.@Nullable Encoding encoding) {
    try (IrModule module = IrModule.read(file)) {
      LlvmLibraries.loadEngine();
      Cdfg graph = CdfgBuilder.build(module);
      FeatureCollector collector =
          new FeatureCollector(graph, new WireReader(Engine.analyse(module.address())));
      if (encoding != null) {
        collector.encode(module, encoding);
      }
      List<Function> functions = new ArrayList<>();
      for (int index = 0; index < graph.functions().size(); index++) {
        functions.add(new Function(graph.functions().get(index).name(), collector.state(index)));
      }
      return new FileFeatures(collector.moduleRow(), functions);
    }
  }
}
