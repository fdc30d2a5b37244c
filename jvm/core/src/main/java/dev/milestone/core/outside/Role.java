package dev.milestone.core.outside;

import java.util.List;
import java.util.Locale;

/** The jobs that a user's model can take. docs/outside-models.md defines the interface. */
public enum Role {
  /** Scores compiled candidates for time. */
  SCORER("log_time"),
  /** Decides inlining per call site, as ACPO does beside Protean. */
  INLINER("inline");

  /** Raised when a tensor or a column changes its name, place or meaning. */
  public static final int VERSION = 1;

  public static final String INPUT = "features";

  /** The keys of a model's metadata. Each may be absent. */
  public static final String VERSION_KEY = "milestone_version";

  public static final String COLUMNS_KEY = "milestone_columns";
  public static final String ERROR_KEY = "milestone_error";

  private final String output;

  Role(String output) {
    this.output = output;
  }

  public String output() {
    return output;
  }

  /** The option that names such a model. */
  public String option() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** All that a model may read, in the order of a whole row. */
  public List<String> columns() {
    return this == SCORER ? CandidateRows.COLUMNS : SiteRows.COLUMNS;
  }

  static List<String> prefixed(String prefix, List<String> names) {
    return names.stream().map(name -> prefix + name).toList();
  }
}
