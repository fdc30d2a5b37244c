package dev.milestone.inference.forecast;

import dev.milestone.core.forecast.Aim;
import dev.milestone.core.forecast.Situation;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.inference.Embeddings;
import dev.milestone.inference.Feed;
import java.util.List;

/** What the networks are shown of a function and of a goal. */
public enum Encoding {
  /** Typed edges, every node field, the feature set, and any goal. */
  FULL(96, Embeddings.WIDTH),

  /** As MileStone's paper has it, with an embedding from each of three networks. */
  PAPER(192, 3 * Embeddings.WIDTH);

  /** The paper trains for these values of mu alone. */
  public static final List<Double> PAPER_MUS = List.of(0.1, 0.5, 0.9);

  private final int mostNodes;
  private final int embeddingWidth;

  Encoding(int mostNodes, int embeddingWidth) {
    this.mostNodes = mostNodes;
    this.embeddingWidth = embeddingWidth;
  }

  public static Encoding of(ForecastModels models) {
    String name = models.setting(ForecastModels.ENCODING);
    for (Encoding encoding : values()) {
      if (encoding.name().equalsIgnoreCase(name)) {
        return encoding;
      }
    }
    throw models.unfit("has the unknown encoding '" + name + "'");
  }

  public int embeddingWidth() {
    return embeddingWidth;
  }

  public Portrait portrait(Situation situation) {
    return new Portrait(situation, mostNodes);
  }

  public void feed(List<Portrait> portraits, Feed feed) {
    if (this == PAPER) {
      PaperGraphs.feed(portraits, feed);
    } else {
      Portrait.feed(portraits, feed);
    }
  }

  /**
   * The nearest goal that the policy was trained for. The paper's always has a target of energy:
   * with no budget, that is the least that is forecast.
   */
  Aim nearest(Aim aim, Outlook outlook) {
    Objective wanted = aim.objective();
    double sum = wanted.time() + wanted.size() + wanted.energy();
    Objective shares =
        sum > 0
            ? new Objective(wanted.time() / sum, wanted.size() / sum, wanted.energy() / sum)
            : Objective.SPEED;
    if (this == FULL) {
      return new Aim(shares, aim.limits());
    }
    double mu = PAPER_MUS.get(0);
    for (double other : PAPER_MUS) {
      mu = Math.abs(other - shares.size()) < Math.abs(mu - shares.size()) ? other : mu;
    }
    double target = aim.limits().joules();
    if (target == Double.POSITIVE_INFINITY) {
      for (int choice = 0; choice < outlook.choices(); choice++) {
        target = Math.min(target, outlook.forecast(choice, Quantity.ENERGY).ratio());
      }
    }
    return new Aim(
        Objective.blend(mu),
        new Figures(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, target));
  }
}
