package dev.milestone.plugin;

import dev.milestone.core.forecast.Choice;
import dev.milestone.core.forecast.GoalSearch;
import dev.milestone.core.forecast.Obstacle;
import dev.milestone.core.forecast.Offer;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.host.Decision;
import dev.milestone.core.host.Host;
import dev.milestone.core.options.Options;
import dev.milestone.core.outside.Role;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.inference.OutsideModel;
import dev.milestone.inference.forecast.Adviser;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses the plan of a compile whose goal involves time or energy. */
final class Forecasting extends Pending<Adviser> implements AutoCloseable {
  private final Host host;
  private final Options options;
  private final Adviser adviser;
  private final @Nullable OutsideModel scorer;

  Forecasting(Host host, Options options) {
    this.host = host;
    this.options = options;
    adviser = Adviser.loadOrShipped(options.models());
    Path file = options.scorerFile();
    scorer = file == null ? null : OutsideModel.load(Role.SCORER, file);
  }

  /** Why the models cannot judge this compile's time or energy, with the way out. */
  Optional<String> obstacle() {
    return Obstacle.of(host, options, scorer != null || adviser.knows(host.facts().triple()));
  }

  /** The search opens what it needs at first use, and so meets and reports any failure itself. */
  @Override
  Adviser load() {
    adviser.open();
    return adviser;
  }

  /** Measures stock. What a recorded entry still fits keeps its recipes. */
  GoalSearch search(Map<String, Recipe> kept) throws Unmeasurable {
    start(options);
    GoalSearch search =
        new GoalSearch(host, options, scorer == null ? adviser : scorer.judging(adviser));
    search.pin(kept);
    return search;
  }

  void report(Goal goal, GoalSearch search, Choice choice, Decision decision) {
    ForecastReport report = new ForecastReport(host.facts(), decision, adviser.isEnergyModelled());
    report.warnOfBudgets(goal, choice, search.caution());
    report.describe(choice, search);
  }

  String figures(Offer offer, Decision decision) {
    return new ForecastReport(host.facts(), decision, adviser.isEnergyModelled())
        .figures(offer.time(), offer.energy());
  }

  @Override
  public void close() {
    await();
    adviser.close();
    if (scorer != null) {
      scorer.close();
    }
  }
}
