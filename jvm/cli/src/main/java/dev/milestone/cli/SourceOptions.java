package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.ir2vec.VocabularyFile;
import dev.milestone.inference.forecast.FeatureSource;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose between the feature set and IR2Vec. */
final class SourceOptions {
  static final String VOCABULARY =
      "IR2Vec's seed embeddings, in its own text or LLVM's JSON. Without it, Milestone's.";

  enum Source {
    PFS,
    IR2VEC
  }

  @Option(
      names = "--source",
      paramLabel = "pfs|ir2vec",
      description =
          "Protean's feature set, or IR2Vec's embeddings. In training, what IR2Score reads.")
  @Nullable Source source;

  @Option(names = "--vocabulary", paramLabel = "FILE", description = VOCABULARY)
  @Nullable Path vocabulary;

  /** Null if neither option is given. */
  @Nullable FeatureSource read() {
    if (source == Source.IR2VEC) {
      return ir2vec(vocabulary);
    }
    if (vocabulary != null) {
      throw new MilestoneException("--vocabulary is for IR2Vec; add --source ir2vec");
    }
    return source == null ? null : FeatureSource.PFS;
  }

  /** The same for training. */
  @Nullable FeatureSource read(TrainCommand.Preset preset) {
    if (source != null && preset == TrainCommand.Preset.PAPER) {
      throw new MilestoneException("--preset paper trains no IR2Score; leave out --source");
    }
    return read();
  }

  static FeatureSource ir2vec(@Nullable Path vocabulary) {
    return new FeatureSource(
        vocabulary == null
            ? VocabularyFile.shipped(Installation.current())
            : VocabularyFile.read(vocabulary));
  }
}
