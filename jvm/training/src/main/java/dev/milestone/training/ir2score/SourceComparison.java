package dev.milestone.training.ir2score;

import dev.milestone.core.MilestoneException;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.inference.forecast.Ir2Score;
import dev.milestone.inference.forecast.Scorers;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.format.Table;
import dev.milestone.lab.learn.Specimen;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Protean's comparison of the feature set with IR2Vec. Each trains an IR2Score from the same seed
 * on the same labels, and is calibrated and scored on the same validation functions.
 *
 * @param cautions by source
 */
public record SourceComparison(
    long seed,
    List<Data> data,
    Map<String, Double> cautions,
    List<Correlations> correlations,
    List<Duel> duels) {
  /** The timed candidates of one kind of workload in one split. */
  public record Data(String kind, String split, long workloads, int functions, long candidates) {
    static List<Data> of(List<Specimen> specimens) {
      List<Data> data = new ArrayList<>();
      for (Split split : List.of(Split.TRAIN, Split.VALIDATION)) {
        for (Specimen.Kind kind : Specimen.Kind.values()) {
          List<Specimen> own =
              specimens.stream().filter(one -> one.split() == split && one.kind() == kind).toList();
          data.add(
              new Data(
                  kind.name().toLowerCase(Locale.ROOT),
                  split.toString(),
                  own.stream().map(Specimen::workload).distinct().count(),
                  own.size(),
                  own.stream()
                      .flatMap(one -> one.labels().values().stream())
                      .filter(Timings::isTimed)
                      .count()));
        }
      }
      return data;
    }
  }

  /**
   * Uses only the candidates whose states hold both sources.
   *
   * @param models their book and policy give both sources the same candidates and shortlists
   */
  public static SourceComparison run(
      List<Specimen> specimens,
      FeatureSource ir2vec,
      ForecastModels models,
      long seed,
      Consumer<String> log) {
    List<Specimen> shared = Coverage.of(ir2vec, specimens);
    List<Specimen> train = ScorerTraining.within(shared, Split.TRAIN);
    List<Exam> exams;
    try (Adviser adviser = Adviser.of(models)) {
      List<Specimen> validation = ScorerTraining.within(shared, Split.VALIDATION);
      exams = ScorerTraining.exams(validation, models.book(), adviser::advise);
    }
    exams = exams.stream().filter(exam -> !exam.sightings().isEmpty()).toList();
    if (exams.isEmpty()) {
      throw new MilestoneException(
          "no validation function has a timed recipe of the models' book with IR2Vec's state; run"
              + " `milestone evolve --refresh all`, and give --models those trained on these labels");
    }
    List<Contestant> contestants = new ArrayList<>();
    List<Correlations> correlations = new ArrayList<>();
    for (FeatureSource source : List.of(FeatureSource.PFS, ir2vec)) {
      log.accept("Training IR2Score on " + source.name() + ", for " + train.size() + " functions");
      ForecastModels bare = ForecastModels.of(models.book());
      ForecastModels trained = ScorerTraining.withIr2Score(bare, source, train, seed, null);
      if (!trained.files().containsKey(Ir2Score.FILE)) {
        throw new MilestoneException(
            "no recipe changed a train function as "
                + source.name()
                + " sees it; measure more with `milestone evolve`");
      }
      try (Ir2Score network = new Ir2Score(trained)) {
        List<Verdicts> raw = exams.stream().map(exam -> exam.takenBy(network)).toList();
        contestants.add(Contestant.of(Scorers.IR2SCORE, raw, CalibrationFit.of(raw)));
      }
      correlations.add(Correlations.of(source, train));
    }
    Contestant first = contestants.get(0);
    Contestant second = contestants.get(1);
    return new SourceComparison(
        seed,
        Data.of(shared),
        new TreeMap<>(
            Map.of(FeatureSource.PFS.name(), first.caution(), ir2vec.name(), second.caution())),
        correlations,
        Duel.all(first, second, seed));
  }

  /** The comparison for people. */
  public String text() {
    Table labels = new Table("kind", "split", "workloads", "functions", "timed candidates");
    for (Data one : data) {
      labels.add(
          one.kind(),
          one.split(),
          "" + one.workloads(),
          "" + one.functions(),
          "" + one.candidates());
    }
    Table scores = new Table("kind", "figure", "pfs", "ir2vec", "ir2vec less pfs");
    for (Duel duel : duels) {
      scores.add(
          duel.kind(),
          duel.figure(),
          cell(duel.pfs()),
          cell(duel.ir2vec()),
          cell(duel.difference()));
    }
    Table columns =
        new Table(
            "source", "columns", "mean r", "largest r", "r over " + Correlations.STRONG, "caution");
    for (Correlations one : correlations) {
      columns.add(
          one.source(),
          "" + one.columns(),
          String.format(Locale.ROOT, "%.3f", one.mean()),
          String.format(Locale.ROOT, "%.3f", one.largest()),
          "" + one.strong(),
          String.valueOf(cautions.get(one.source())));
    }
    return ("The labels of both sources:\n" + labels)
        + ("\nIR2Score on the validation functions, with 95% intervals:\n" + scores)
        + ("\nHow a column's change correlates with the time's, in the train labels:\n" + columns);
  }

  private static String cell(Duel.Interval figure) {
    return String.format(
        Locale.ROOT, "%.3f (%.3f to %.3f)", figure.value(), figure.low(), figure.high());
  }
}
