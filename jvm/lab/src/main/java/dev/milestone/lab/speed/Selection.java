package dev.milestone.lab.speed;

import dev.milestone.core.MilestoneException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a campaign is to build, and the models that they use.
 *
 * @param prediction whether to add all that it takes to judge the plugin without a run
 * @param models null for the shipped ones
 * @param paperModels those of the row {@code paper}, which they add
 */
public record Selection(
    Set<SpeedRow> rows, boolean prediction, @Nullable Path models, @Nullable Path paperModels) {
  public Selection {
    rows = Set.copyOf(rows);
    if (rows.contains(SpeedRow.PAPER) && paperModels == null) {
      throw new MilestoneException(
          "the row paper needs models that were trained with --preset paper; give --paper-models");
    }
    for (Path folder :
        Stream.concat(Stream.ofNullable(models), Stream.ofNullable(paperModels)).toList()) {
      if (!Files.isDirectory(folder)) {
        throw new MilestoneException(folder + " is no folder; give a folder of models");
      }
    }
  }

  boolean has(SpeedRow row, Group group) {
    if (row == SpeedRow.PAPER) {
      return paperModels != null;
    }
    return rows.contains(row)
        || (row == SpeedRow.GCC && rows.contains(SpeedRow.GCC_TUNED))
        || (prediction ? row.judgesPrediction(group) : rows.isEmpty() && row.isUsualFor(group));
  }

  /** The plugin's options for a row that needs models. */
  String optionsOf(SpeedRow row) {
    Path folder = row == SpeedRow.PAPER ? paperModels : models;
    return row.setting() + (folder == null ? "" : ";models=" + folder.toAbsolutePath());
  }
}
