package dev.milestone.cli;

import dev.milestone.core.features.FeatureGroup;
import dev.milestone.core.features.FeatureGroup.Scope;
import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.ir2vec.Entities;
import dev.milestone.core.ir2vec.EntityWeights;
import dev.milestone.core.ir2vec.SeedVocabulary;
import dev.milestone.llvm.features.FileFeatures;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The features of one scope, with a row for each module, function or loop. */
final class FeatureTable {
  /** The keys say what the row describes. */
  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared or changed.
  private record Row(List<Object> keys, float[] values) {}

  private final Scope scope;
  private final String scopeName;
  private final List<String> keys;
  private final List<String> columns = new ArrayList<>();
  private final List<Integer> places = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();

  private final @Nullable SeedVocabulary vocabulary;

  /** Of IR2Vec's embeddings if there is a vocabulary, and else of the feature set. */
  FeatureTable(Scope scope, @Nullable SeedVocabulary vocabulary) {
    this.vocabulary = vocabulary;
    this.scope = scope;
    scopeName = scope.name().toLowerCase(Locale.ROOT);
    keys =
        switch (scope) {
          case MODULE -> List.of("file");
          case CALLGRAPH, FUNCTION -> List.of("file", "function");
          case LOOP -> List.of("file", "function", "rank");
        };
    if (vocabulary != null) {
      for (int column = 0; column < vocabulary.dimension(); column++) {
        columns.add("ir2vec_" + column);
        places.add(column);
      }
      return;
    }
    for (FeatureGroup group : FeatureGroup.values()) {
      for (int column = 0; group.scope() == scope && column < group.columns().size(); column++) {
        columns.add(group.columns().get(column));
        places.add(group.offset() + column);
      }
    }
  }

  void add(Path file, FileFeatures features) {
    if (vocabulary != null) {
      addEmbeddings(file.toString(), features, vocabulary);
      return;
    }
    if (scope == Scope.MODULE) {
      add(features.module(), file.toString());
      return;
    }
    for (FileFeatures.Function function : features.functions()) {
      if (scope == Scope.LOOP) {
        int rank = 0;
        for (float[] loop : function.state().loops()) {
          add(loop, file.toString(), function.name(), ++rank);
        }
      } else {
        add(function.state().features(), file.toString(), function.name());
      }
    }
  }

  private void addEmbeddings(String file, FileFeatures features, SeedVocabulary seeds) {
    double[] module = new double[Entities.COUNT];
    for (FileFeatures.Function function : features.functions()) {
      EntityWeights weights = Objects.requireNonNull(function.state().ir2vec());
      seeds.require(weights.function(), function.name() + " in " + file);
      Arrays.setAll(module, entity -> module[entity] + weights.function()[entity]);
      if (scope == Scope.FUNCTION) {
        add(seeds.embed(weights.function()), file, function.name());
      }
      for (int rank = 1; scope == Scope.LOOP && rank <= weights.loops().size(); rank++) {
        add(seeds.embed(weights.loops().get(rank - 1)), file, function.name(), rank);
      }
    }
    if (scope == Scope.MODULE) {
      float[] weights = new float[module.length];
      for (int entity = 0; entity < module.length; entity++) {
        weights[entity] = (float) module[entity];
      }
      add(seeds.embed(weights), file);
    }
  }

  private int version() {
    return vocabulary == null ? FeatureSet.VERSION : EntityWeights.VERSION;
  }

  private void add(float[] whole, Object... rowKeys) {
    float[] values = new float[places.size()];
    for (int column = 0; column < values.length; column++) {
      values[column] = whole[places.get(column)] + 0f;
    }
    rows.add(new Row(List.of(rowKeys), values));
  }

  void write(Writer out, boolean isJson) throws IOException {
    RowWriter writer = new RowWriter(out, isJson, version(), scopeName, keys, columns);
    for (Row row : rows) {
      writer.add(row.keys(), row.values());
    }
    writer.end();
  }

  /** A line for each column that is constant, or the same as an earlier one. */
  List<String> faults() {
    List<String> faults = new ArrayList<>();
    Map<List<Float>, String> seen = new HashMap<>();
    for (int column = 0; column < columns.size(); column++) {
      int index = column;
      List<Float> values = rows.stream().map(row -> row.values()[index]).toList();
      String twin = seen.putIfAbsent(values, columns.get(column));
      if (values.stream().distinct().count() < 2) {
        faults.add(columns.get(column) + " is constant");
      } else if (twin != null) {
        faults.add(columns.get(column) + " is the same as " + twin);
      }
    }
    return faults;
  }

  String summary() {
    return scopeName + ": " + columns.size() + " features, " + rows.size() + " rows";
  }
}
