package dev.milestone.training.forecast;

import ai.djl.ndarray.NDManager;
import dev.milestone.inference.forecast.Arena;
import dev.milestone.inference.forecast.Encoding;
import dev.milestone.inference.forecast.Explorer;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.training.forecast.Strategy.Shortlists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Models with their policy (RLMOE) and its caution, and how it did on the validation functions. */
record PolicyTraining(ForecastModels models, List<ChoiceScore> scores) {
  /** The setting that names the algorithm. */
  static final String POLICY = "policy";

  private static final int MOST_ROUNDS = 120;

  /** Fewer functions get fewer rounds, so that they are not learned by heart. */
  private static final int FUNCTIONS_PER_ROUND = 5;

  /** Trains by DQN and by PPO, and keeps the better; the paper's preset has DQN alone. */
  static PolicyTraining run(NDManager manager, PredictorTraining.Result predictor, long seed) {
    ForecastModels models = predictor.models();
    Arena arena = new Arena(Encoding.of(models), models.book());
    Environment environment = new Environment(arena, predictor.train());
    if (arena.encoding() == Encoding.PAPER) {
      byte[] policy = new DqnLearner(manager, environment, DqnLearner.Settings.PAPER, seed).learn();
      return kept(with(models, "dqn", policy).withSetting(ForecastModels.CAUTION, 0), predictor);
    }
    int rounds = Math.min(1 + predictor.train().size() / FUNCTIONS_PER_ROUND, MOST_ROUNDS);
    byte[] dqn = new DqnLearner(manager, environment, DqnLearner.Settings.of(rounds), seed).learn();
    byte[] ppo = new PpoLearner(manager, environment, rounds, seed).learn();
    return better(with(models, "dqn", dqn), with(models, "ppo", ppo), predictor);
  }

  private static ForecastModels with(ForecastModels models, String algorithm, byte[] policy) {
    return models.withFile(ForecastModels.POLICY_FILE, policy).withSetting(POLICY, algorithm);
  }

  /** Scores the policy and the caution that these models have. */
  static PolicyTraining kept(ForecastModels models, PredictorTraining.Result predictor) {
    try (Explorer explorer = new Explorer(models)) {
      Shortlists policy = new Shortlists(explorer);
      Map<String, Strategy> strategies = new LinkedHashMap<>();
      strategies.put("cautious", policy.cautious(models.number(ForecastModels.CAUTION)));
      strategies.put(models.setting(POLICY), policy.first());
      return new PolicyTraining(models, scores(strategies, predictor));
    }
  }

  private static PolicyTraining better(
      ForecastModels dqn, ForecastModels ppo, PredictorTraining.Result predictor) {
    List<Panel> panels = Panel.of(predictor.validation());
    try (Explorer dqnNetwork = new Explorer(dqn);
        Explorer ppoNetwork = new Explorer(ppo)) {
      Shortlists byDqn = new Shortlists(dqnNetwork);
      Shortlists byPpo = new Shortlists(ppoNetwork);
      boolean ppoWins = merit(panels, byPpo) > merit(panels, byDqn);
      Shortlists winner = ppoWins ? byPpo : byDqn;
      double caution = ForecastValidation.caution(panels, winner);
      Map<String, Strategy> strategies = new LinkedHashMap<>();
      strategies.put("cautious", winner.cautious(caution));
      strategies.put("dqn", byDqn.first());
      strategies.put("ppo", byPpo.first());
      strategies.put("dqn of 3", byDqn.hindsight());
      strategies.put("ppo of 3", byPpo.hindsight());
      return new PolicyTraining(
          (ppoWins ? ppo : dqn).withSetting(ForecastModels.CAUTION, caution),
          scores(strategies, predictor));
    }
  }

  /** A compile's scorer sees the compiled code, so it chooses somewhere between these two. */
  private static double merit(List<Panel> panels, Shortlists policy) {
    Strategy cautious = policy.cautious(ForecastValidation.caution(panels, policy));
    return Stream.of(cautious, policy.hindsight())
        .mapToDouble(strategy -> ForecastValidation.merit(panels, strategy))
        .sum();
  }

  private static List<ChoiceScore> scores(
      Map<String, Strategy> strategies, PredictorTraining.Result predictor) {
    List<Trial> timed = predictor.train().stream().filter(Trial::isTimed).toList();
    List<ChoiceScore> scores = new ArrayList<>();
    for (Panel panel : Panel.of(predictor.validation())) {
      scores.addAll(ChoiceScore.of(panel, strategies, timed));
    }
    return scores;
  }
}
