package dev.milestone.training.ir2vec;

import dev.milestone.core.ir2vec.Entities;
import dev.milestone.llvm.ir2vec.Triplets;
import dev.milestone.llvm.ir2vec.Triplets.Triplet;
import java.util.List;

/**
 * How a model ranks the tails of held-out triplets among all entities, given head and relation.
 * Every occurrence counts, and a tie counts against the model.
 *
 * @param first the share that it ranks first
 */
public record LinkScore(
    String model, double meanReciprocalRank, double first, double inFirstThree) {
  private interface Model {
    double plausibility(int head, int relation, int tail);
  }

  /**
   * TransE between two models that only count: each relation's tails whatever the head, and then
   * for each head, which is about as well as a model of triplets can do.
   */
  static List<LinkScore> of(TransE trained, List<Triplet> train, List<Triplet> heldOut) {
    double[][] byRelation = new double[Triplets.RELATIONS][Entities.COUNT];
    double[][][] byHead = new double[Entities.COUNT][Triplets.RELATIONS][Entities.COUNT];
    for (Triplet fact : train) {
      byRelation[fact.relation()][fact.tail()] += (double) fact.count();
      byHead[fact.head()][fact.relation()][fact.tail()] = (double) fact.count();
    }
    return List.of(
        of("frequency", (head, relation, tail) -> byRelation[relation][tail], heldOut),
        of("transe", (head, relation, tail) -> -trained.distance(head, relation, tail), heldOut),
        of("table", (head, relation, tail) -> byHead[head][relation][tail], heldOut));
  }

  private static LinkScore of(String name, Model model, List<Triplet> heldOut) {
    double all = 0;
    double reciprocals = 0;
    double first = 0;
    double inFirstThree = 0;
    for (Triplet fact : heldOut) {
      double own = model.plausibility(fact.head(), fact.relation(), fact.tail());
      int rank = 0;
      for (int tail = 0; tail < Entities.COUNT; tail++) {
        rank += model.plausibility(fact.head(), fact.relation(), tail) >= own ? 1 : 0;
      }
      double count = (double) fact.count();
      all += count;
      reciprocals += count / rank;
      first += rank == 1 ? count : 0;
      inFirstThree += rank <= 3 ? count : 0;
    }
    return new LinkScore(name, reciprocals / all, first / all, inFirstThree / all);
  }
}
