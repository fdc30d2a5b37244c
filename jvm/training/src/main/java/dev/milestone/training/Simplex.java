package dev.milestone.training;

import org.apache.commons.math3.analysis.MultivariateFunction;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.SimpleValueChecker;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.NelderMeadSimplex;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.SimplexOptimizer;

/** Nelder and Mead's search, for the few numbers of a calibration. */
public final class Simplex {
  private static final int MOST_ITERATIONS = 400;

  private Simplex() {}

  /** Takes a first step of the given length along each axis. */
  public static double[] minimum(MultivariateFunction function, double[] start, double[] steps) {
    return new SimplexOptimizer(new SimpleValueChecker(1e-6, 1e-9, MOST_ITERATIONS))
        .optimize(
            MaxEval.unlimited(),
            new ObjectiveFunction(function),
            GoalType.MINIMIZE,
            new InitialGuess(start),
            new NelderMeadSimplex(steps))
        .getPoint();
  }
}
