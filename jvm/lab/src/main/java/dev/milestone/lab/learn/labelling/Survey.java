package dev.milestone.lab.learn.labelling;

import dev.milestone.core.graph.FunctionTrait;
import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.search.Baseline;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Specimen.Kind;
import dev.milestone.lab.learn.Subject;
import dev.milestone.lab.learn.workloads.Source;
import dev.milestone.lab.learn.workloads.Workload;
import dev.milestone.lab.run.Heat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;

/** Chooses the functions of a workload that get labels, from the times of stock. */
final class Survey {
  /** Below this share of the run, a few runs say too little of a function. */
  private static final double HOT = 0.015;

  /** A harness that takes more than this holds the program's own code. */
  private static final double MERE_HARNESS = 0.15;

  private static final int COLD_FUNCTIONS = 40;
  private static final int FEWEST_COLD_BYTES = 64;

  /** A source and the shares of its hot functions. */
  private record Warmth(Source source, Map<String, Double> shares, long bytes) {
    double share() {
      return shares.values().stream().mapToDouble(Double::doubleValue).sum();
    }
  }

  private Survey() {}

  /**
   * The hot functions, and in a real program some cold ones of the same files.
   *
   * @param hotBytes bounds the code that each trial compiles again, unless one file exceeds it
   */
  static List<Subject> of(Workload workload, Rig rig, Heat heat, long hotBytes) {
    List<Subject> hot = new ArrayList<>();
    List<Subject> cold = new ArrayList<>();
    long bytes = 0;
    for (Warmth file : hottestForTheirSize(rig, heat)) {
      if (bytes == 0 || bytes + file.bytes() <= hotBytes) {
        bytes += file.bytes();
        for (Subject subject :
            subjects(workload, rig.module(file.source().name()), file.shares())) {
          (subject.isHot() ? hot : cold).add(subject);
        }
      }
    }
    hot.sort(Comparator.comparingDouble(subject -> -subject.share()));
    if (workload.kind() == Kind.PROGRAM) {
      cold.removeIf(subject -> subject.bytes() < FEWEST_COLD_BYTES);
      Collections.shuffle(cold, new Random(0));
      hot.addAll(cold.subList(0, Math.min(cold.size(), COLD_FUNCTIONS)));
    }
    return workload.split() == null ? divided(hot, rig.program().heldOut()) : hot;
  }

  private static List<Warmth> hottestForTheirSize(Rig rig, Heat heat) {
    List<Warmth> files = new ArrayList<>();
    for (Source source : rig.program().sources()) {
      ObjectCode code = rig.stockCode(source);
      Map<String, Double> shares = new HashMap<>();
      for (String function : code.functions().keySet()) {
        shares.put(function, rig.seconds(heat, source, function) / heat.seconds());
      }
      shares.values().removeIf(share -> share < HOT);
      Warmth file = new Warmth(source, shares, code.bytes());
      if (file.share() > (source.isHarness() ? MERE_HARNESS : 0)) {
        files.add(file);
      }
    }
    files.sort(Comparator.comparingDouble(file -> -file.share() / file.bytes()));
    return files;
  }

  private static List<Subject> subjects(
      Workload workload, HotModule module, Map<String, Double> shares) {
    List<Subject> subjects = new ArrayList<>();
    Baseline baseline = module.baseline();
    for (int index = 0; index < baseline.functionBytes().length; index++) {
      GraphFunction function = baseline.graph().functions().get(index);
      // The rest of a kernel's file is set-up that all of them share.
      boolean counts =
          switch (workload.kind()) {
            case GENERATED -> function.name().startsWith("kernel");
            case KERNEL -> function.has(FunctionTrait.NOINLINE);
            case PROGRAM -> true;
          };
      if (counts && baseline.functionBytes()[index] > 0 && module.defines(function.name())) {
        subjects.add(
            new Subject(
                module.source().name(),
                function.name(),
                Objects.requireNonNullElse(workload.split(), Split.TRAIN),
                shares.getOrDefault(function.name(), 0.0),
                baseline.functionBytes()[index],
                module.stock().code().digest(function.name()),
                baseline.loops(index) > 0));
      }
    }
    return subjects;
  }

  /** Validation gets the files that are held out, or every third function from the second on. */
  private static List<Subject> divided(List<Subject> subjects, Set<String> heldOut) {
    List<Subject> divided = new ArrayList<>();
    for (Subject each : subjects) {
      boolean validates =
          heldOut.isEmpty() ? divided.size() % 3 == 1 : heldOut.contains(each.module());
      Split split = validates ? Split.VALIDATION : Split.TRAIN;
      divided.add(
          new Subject(
              each.module(),
              each.function(),
              split,
              each.share(),
              each.bytes(),
              each.code(),
              each.hasLoop()));
    }
    return divided;
  }
}
