package dev.milestone.cli;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.outside.Role;
import dev.milestone.core.outside.SiteRows;
import dev.milestone.training.inlining.LabelledSite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads what {@code milestone outside sites} wrote. */
final class SiteTable {
  static final String ALONE = "saving_alone";
  static final String TOGETHER = "saving_together";

  private SiteTable() {}

  static List<LabelledSite> read(Path table) throws IOException {
    CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().setSkipHeaderRecord(true).build();
    List<LabelledSite> sites = new ArrayList<>();
    try (CSVParser rows = CSVParser.parse(Files.readString(table).replace("\uFEFF", ""), format)) {
      for (CSVRecord row : rows) {
        if (!row.get("version").equals(Integer.toString(Role.VERSION))) {
          throw unusable(table, "it has version " + row.get("version") + ", not " + Role.VERSION);
        }
        sites.add(of(row));
      }
    } catch (IllegalArgumentException | UncheckedIOException failure) {
      throw unusable(table, String.valueOf(failure.getMessage()).split(", expected one of", 2)[0]);
    }
    return sites;
  }

  private static LabelledSite of(CSVRecord row) {
    float[] features = new float[SiteRows.SITE_COLUMNS.size()];
    for (int column = 0; column < features.length; column++) {
      features[column] = Float.parseFloat(row.get(SiteRows.SITE_COLUMNS.get(column)));
    }
    float saving =
        Stream.of(row.get(ALONE), row.get(TOGETHER))
            .filter(cell -> !cell.isEmpty())
            .map(Float::valueOf)
            .max(Float::compare)
            .orElse(Float.NaN);
    return new LabelledSite(row.get("file"), features, saving);
  }

  private static MilestoneException unusable(Path table, String cause) {
    return new MilestoneException(
        table
            + " is not a whole table of calls: "
            + cause
            + "; write it with `milestone outside sites`");
  }
}
