package dev.milestone.training.ir2score;

import dev.milestone.lab.learn.Specimen;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/**
 * One figure of a {@link ScorerScore} under each source, on one kind of workload. The intervals
 * come from drawing the functions again, the same for both; they leave out the luck of training.
 *
 * @param difference IR2Vec's less the feature set's
 */
public record Duel(String kind, String figure, Interval pfs, Interval ir2vec, Interval difference) {
  /** A figure and its 95% percentile interval. */
  public record Interval(double value, double low, double high) {
    /** The first is the figure itself, and the rest are those of the draws. */
    private static Interval of(double[] figures) {
      Percentile percentile = new Percentile();
      return new Interval(
          figures[0],
          percentile.evaluate(figures, 1, DRAWS, 2.5),
          percentile.evaluate(figures, 1, DRAWS, 97.5));
    }
  }

  private record Figure(String name, ToDoubleFunction<ScorerScore> of) {}

  private static final int DRAWS = 1000;

  static List<Duel> all(Contestant pfs, Contestant ir2vec, long seed) {
    List<Figure> figures =
        List.of(
            new Figure("error", ScorerScore::error),
            new Figure("spearman", ScorerScore::spearman),
            new Figure("of all", score -> score.free().speedUp()),
            new Figure("shortlist", score -> score.cautious().speedUp()));
    List<Duel> duels = new ArrayList<>();
    for (Specimen.Kind kind : pfs.kinds().keySet()) {
      List<ScorerScore> first = draws(pfs, kind, seed);
      List<ScorerScore> second = draws(ir2vec, kind, seed);
      for (Figure figure : figures) {
        double[] one = first.stream().mapToDouble(figure.of).toArray();
        double[] other = second.stream().mapToDouble(figure.of).toArray();
        double[] differences = new double[one.length];
        Arrays.setAll(differences, draw -> other[draw] - one[draw]);
        duels.add(
            new Duel(
                kind.name().toLowerCase(Locale.ROOT),
                figure.name,
                Interval.of(one),
                Interval.of(other),
                Interval.of(differences)));
      }
    }
    return duels;
  }

  /** The score of the functions as they are, and then of each draw. */
  private static List<ScorerScore> draws(Contestant contestant, Specimen.Kind kind, long seed) {
    List<Verdicts> functions = Objects.requireNonNull(contestant.kinds().get(kind));
    Random random = new Random(seed);
    int count = functions.size();
    List<ScorerScore> scores = new ArrayList<>();
    for (int draw = 0; draw <= DRAWS; draw++) {
      IntStream places = draw == 0 ? IntStream.range(0, count) : random.ints(count, 0, count);
      List<Verdicts> drawn = places.mapToObj(functions::get).toList();
      scores.add(ScorerScore.of(contestant.name(), kind, drawn, contestant.caution()));
    }
    return scores;
  }
}
