package dev.milestone.training;

import org.apache.commons.math3.analysis.MultivariateFunction;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.SimpleValueChecker;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.NelderMeadSimplex;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.SimplexOptimizer;

/** Fits the few numbers of a calibration by maximum likelihood. */
public final class Likelihood {
  /** No timing is surer than this, and the likelihood has no maximum without a floor. */
  public static final double LEAST_ERROR = 0.005;

  private static final int MOST_ITERATIONS = 400;

  private Likelihood() {}

  /** Laplace's distribution, since a normal one would let a few wild misses widen every error. */
  public static double surprise(double miss, double error) {
    return Math.sqrt(2) * Math.abs(miss) / error + Math.log(error);
  }

  /** The point of least surprise, by Nelder and Mead's search with these first steps. */
  public static double[] likeliest(MultivariateFunction surprise, double[] start, double[] steps) {
    return new SimplexOptimizer(new SimpleValueChecker(1e-6, 1e-9, MOST_ITERATIONS))
        .optimize(
            MaxEval.unlimited(),
            new ObjectiveFunction(surprise),
            GoalType.MINIMIZE,
            new InitialGuess(start),
            new NelderMeadSimplex(steps))
        .getPoint();
  }
}
