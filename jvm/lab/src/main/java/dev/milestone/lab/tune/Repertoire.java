package dev.milestone.lab.tune;

import dev.milestone.core.plan.Recipe;

/** Which moves each part may make, and how promising each is before the program has been seen. */
sealed interface Repertoire permits ClangRepertoire, GccRepertoire {
  /** False if only whole files take recipes. */
  boolean reachesFunctions();

  boolean allows(Recipe recipe);

  Moves movesOf(Part part);
}
