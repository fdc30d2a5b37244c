package dev.milestone.core.outside;

import java.util.List;

/** A user's model, once it is known to fit its {@link Role}. */
public interface Model {
  /** The file, as the user named it. */
  String name();

  /** Those of its role's columns that it reads. */
  List<String> columns();

  /**
   * A finite number for each whole row, in order.
   *
   * @throws dev.milestone.core.MilestoneException if the model gives anything else
   */
  float[] answer(List<float[]> rows);
}
