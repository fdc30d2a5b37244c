package dev.milestone.training.ir2vec;

import dev.milestone.core.ir2vec.Entities;
import dev.milestone.llvm.ir2vec.Triplets;
import dev.milestone.llvm.ir2vec.Triplets.Triplet;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * TransE (Bordes et al., 2013): places entities on the unit sphere so that a head plus its relation
 * lies near its tail. Java's floats make the result the same on every machine.
 */
final class TransE {
  private static final float MARGIN = 1;
  private static final float FIRST_RATE = 0.01f;

  private final Random random;
  private final float[][] entities;
  private final float[][] relations;

  TransE(int dimension, long seed) {
    random = new Random(seed);
    entities = onSphere(Entities.COUNT, dimension);
    relations = onSphere(Triplets.RELATIONS, dimension);
  }

  private float[][] onSphere(int count, int dimension) {
    float[][] vectors = new float[count][dimension];
    for (float[] vector : vectors) {
      for (int column = 0; column < dimension; column++) {
        vector[column] = (float) random.nextGaussian();
      }
      normalise(vector);
    }
    return vectors;
  }

  /**
   * Each step sets a triplet against a copy with a random head or tail. Triplets are drawn by the
   * root of their counts, or loads and stores would leave no steps for the rare opcodes.
   */
  void train(List<Triplet> triplets, int steps) {
    double[] ends = new double[triplets.size()];
    double total = 0;
    for (int index = 0; index < ends.length; index++) {
      total += Math.sqrt((double) triplets.get(index).count());
      ends[index] = total;
    }
    float[] near = new float[entities[0].length];
    float[] far = new float[near.length];
    for (int step = 0; step < steps; step++) {
      int found = Arrays.binarySearch(ends, random.nextDouble() * total);
      Triplet fact = triplets.get(found < 0 ? -found - 1 : found);
      boolean swapsHead = random.nextBoolean();
      int other = random.nextInt(Entities.COUNT);
      int head = swapsHead ? other : fact.head();
      int tail = swapsHead ? fact.tail() : other;
      float nearLength = miss(fact.head(), fact.relation(), fact.tail(), near);
      float farLength = miss(head, fact.relation(), tail, far);
      if (nearLength + MARGIN > farLength && nearLength > 0 && farLength > 0) {
        float rate = FIRST_RATE * (1 - (float) step / steps);
        move(fact.head(), fact.relation(), fact.tail(), near, -rate / nearLength);
        move(head, fact.relation(), tail, far, rate / farLength);
      }
    }
  }

  float[] vector(int entity) {
    return entities[entity];
  }

  /** The less, the likelier. */
  double distance(int head, int relation, int tail) {
    return miss(head, relation, tail, new float[entities[0].length]);
  }

  /** Fills in head + relation - tail, and returns its length. */
  private float miss(int head, int relation, int tail, float[] miss) {
    float[] from = entities[head];
    float[] by = relations[relation];
    float[] to = entities[tail];
    for (int column = 0; column < miss.length; column++) {
      miss[column] = from[column] + by[column] - to[column];
    }
    return length(miss);
  }

  private void move(int head, int relation, int tail, float[] miss, float factor) {
    float[] from = entities[head];
    float[] by = relations[relation];
    float[] to = entities[tail];
    for (int column = 0; column < miss.length; column++) {
      float change = factor * miss[column];
      from[column] += change;
      by[column] += change;
      to[column] -= change;
    }
    normalise(from);
    normalise(to);
  }

  private static void normalise(float[] vector) {
    float scale = 1 / length(vector);
    for (int column = 0; column < vector.length; column++) {
      vector[column] *= scale;
    }
  }

  private static float length(float[] vector) {
    float squares = 0;
    for (float value : vector) {
      squares += value * value;
    }
    return (float) Math.sqrt(squares);
  }
}
