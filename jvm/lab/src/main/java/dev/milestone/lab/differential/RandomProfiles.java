package dev.milestone.lab.differential;

import dev.milestone.core.plan.CountingActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.lab.counts.BranchCounts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;

/**
 * Adds the {@link CountingActions} to some plans. The first plan counts branches as it is judged,
 * and later ones use those counts, as they are or scrambled.
 *
 * @param folder where the subject's runs keep their counts
 */
record RandomProfiles(SizeScorer scorer, String triple, Path folder, RandomGenerator random) {
  private static final Pattern COUNT = Pattern.compile("(?<=[:,])\\d+");

  /** The plans are numbered from 1. */
  Plan sometimesOn(Plan plan, int number) throws IOException {
    if (!triple.contains("linux")) {
      return plan;
    }
    if (number == 1) {
      return with(CountingActions.countBranches(0), plan);
    }
    if (random.nextInt(3) > 0) {
      return random.nextInt(12) == 0 ? with(CountingActions.countWork(0), plan) : plan;
    }
    BranchCounts counted = BranchCounts.read(folder).get(0);
    Map<String, String> counts = new HashMap<>(counted == null ? Map.of() : counted.counts());
    if (random.nextBoolean()) {
      counts.replaceAll((function, text) -> COUNT.matcher(text).replaceAll(count -> anyCount()));
    }
    // Half go without the functions' recipes, which would keep most passes from the profile.
    Plan rest = random.nextBoolean() ? plan : new Plan(plan.module(), Map.of());
    return with(CountingActions.USE_PROFILE, rest).withCounts(counts);
  }

  private String anyCount() {
    return Long.toUnsignedString(random.nextLong() >>> random.nextInt(Long.SIZE));
  }

  private Plan with(String action, Plan plan) {
    return scorer.fenced(new Plan(plan.module().plus(Recipe.parse(action)), plan.functions()));
  }
}
