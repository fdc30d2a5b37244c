package dev.milestone.lab.learn.nests;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** The choices that a generator of programs makes. */
public record Dice(RandomGenerator random) {
  public boolean oneIn(int cases) {
    return random.nextInt(cases) == 0;
  }

  /** Both ends are included. */
  public int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  /** A choice that is named twice is twice as likely. */
  @SafeVarargs
  public final <T> T any(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  public <T> T among(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> result = new ArrayList<>();
    for (T item : items) {
      result.add(random.nextInt(result.size() + 1), item);
    }
    return result;
  }

  /** As likely in each octave. */
  double scale(double least, double most) {
    return least * StrictMath.pow(most / least, random.nextDouble());
  }
}
