package dev.milestone.core.forecast;

import dev.milestone.core.plan.Plan;
import java.util.Map;

/**
 * The plan for a goal. Its bytes are measured, and its time and energy are predicted ratios to
 * stock.
 *
 * @param heat the module's expected work under stock, to weigh it against other modules
 * @param offers by function, those that the plan takes
 */
public record Choice(
    Plan plan,
    long bytes,
    long stockBytes,
    Forecast time,
    Forecast energy,
    double heat,
    Map<String, Offer> offers) {}
