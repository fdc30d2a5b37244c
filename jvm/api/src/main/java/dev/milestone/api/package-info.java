/**
 * Milestone as a library. Start at {@link dev.milestone.api.Program#open}.
 *
 * <p>The API is this package, and these plain values of {@code dev.milestone.core}: {@code
 * plan.Plan} and {@code plan.Recipe}; {@code graph.Cdfg} with the types that it returns; {@code
 * features.FunctionState} and {@code features.FeatureSet}; {@code forecast.Forecast}; and {@code
 * MilestoneException}. All else in the jars may change with any release.
 *
 * <p>Whatever the caller can mend is a {@code MilestoneException}, which names the input, the cause
 * and the way out. No method takes or returns null.
 */
package dev.milestone.api;
