package dev.milestone.lab.learn.labelling;

import dev.milestone.core.forecast.Situation;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Chooses which recipes are measured on a function that cannot have them all. */
public interface Explorer {
  /** For when there is no model yet. */
  Explorer RANDOM =
      (situation, open, count, random) -> {
        List<Recipe> shuffled = new ArrayList<>(open);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, count);
      };

  /** So many different ones of the open recipes. There are always enough. */
  List<Recipe> choose(Supplier<Situation> situation, List<Recipe> open, int count, Random random);
}
