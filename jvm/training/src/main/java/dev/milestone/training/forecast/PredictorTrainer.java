package dev.milestone.training.forecast;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import dev.milestone.inference.forecast.Votes;
import dev.milestone.training.Descent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Fits a predictor: in each step, every member learns from a batch of its own. */
final class PredictorTrainer {
  private static final int BATCH_FUNCTIONS = 32;

  /** Labels of size alone are plentiful, so an epoch draws one for this many timed functions. */
  private static final int TIMED_PER_UNTIMED = 4;

  private final PredictorNetwork network;
  private final long seed;
  private final Random random;
  private final TorchFeed feed = new TorchFeed();
  private final List<Syllabus> syllabuses = new ArrayList<>();

  PredictorTrainer(PredictorNetwork network, List<Lesson> lessons, Folds folds, long seed) {
    this.network = network;
    this.seed = seed;
    random = new Random(seed);
    for (int member = 0; member < network.members(); member++) {
      int index = member;
      List<Lesson> own =
          lessons.stream()
              .filter(lesson -> folds.strangerTo(lesson.specimen()).orElse(-1) != index)
              .toList();
      syllabuses.add(new Syllabus(own.isEmpty() ? lessons : own));
    }
  }

  /** Trains from the earlier weights, or from random ones where there are none. */
  Descent train(NDManager manager, Map<String, float[]> earlier, int epochs, Descent.Pace pace) {
    int functions = syllabuses.stream().mapToInt(Syllabus::length).sum() / syllabuses.size();
    int steps = epochs * ((functions + BATCH_FUNCTIONS - 1) / BATCH_FUNCTIONS);
    Descent descent = new Descent(manager, network.layers(), earlier, seed, steps, pace);
    for (int step = 0; step < steps; step++) {
      for (int member = 0; member < syllabuses.size(); member++) {
        learn(descent, member, syllabuses.get(member).next());
      }
      descent.step();
    }
    return descent;
  }

  private void learn(Descent descent, int member, List<Lesson> batch) {
    network.encoding().feed(batch.stream().map(Lesson::portrait).toList(), feed);
    int first = network.encoding().embeddingWidth();
    int end = Votes.width(first, network.recipes());
    descent.accumulate(
        torch -> {
          NDArray votes = network.votes(torch, feed.inputs(torch), member);
          return network.loss(torch, torch.columns(votes, first, end), batch);
        });
  }

  /** One member's functions, in a new order for each epoch. */
  private final class Syllabus {
    private final List<Lesson> timed;
    private final List<Lesson> untimed;
    private final List<Lesson> left = new ArrayList<>();

    Syllabus(List<Lesson> lessons) {
      timed = lessons.stream().filter(Lesson::isTimed).toList();
      untimed = new ArrayList<>(lessons.stream().filter(lesson -> !lesson.isTimed()).toList());
    }

    int length() {
      int drawn = Math.max(timed.size() / TIMED_PER_UNTIMED, BATCH_FUNCTIONS);
      return timed.size() + Math.min(untimed.size(), drawn);
    }

    List<Lesson> next() {
      List<Lesson> batch = new ArrayList<>();
      while (batch.size() < Math.min(BATCH_FUNCTIONS, length())) {
        if (left.isEmpty()) {
          Collections.shuffle(untimed, random);
          left.addAll(timed);
          left.addAll(untimed.subList(0, length() - timed.size()));
          Collections.shuffle(left, random);
        }
        batch.add(left.remove(left.size() - 1));
      }
      return batch;
    }
  }
}
