package dev.milestone.lab.tune;

import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.recording.Digest;
import dev.milestone.lab.trials.ProgramPlan;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Tells from a compile alone whether a plan changes a part's code. */
final class Shapes {
  private final Workshop workshop;
  private final Memos memos;
  private final Map<Map.Entry<String, Plan>, Map<String, List<String>>> absorbed = new HashMap<>();

  /**
   * A digest of a part's code, and one of the calls into and out of it.
   *
   * <p>The first is of the functions' sizes, so now and then it takes two codes for one.
   */
  record Shape(String code, String calls) {}

  Shapes(Workshop workshop, Memos memos) {
    this.workshop = workshop;
    this.memos = memos;
  }

  Map<String, List<String>> absorbed(String job, Plan plan) {
    return absorbed.computeIfAbsent(Map.entry(job, plan), key -> workshop.job(job).absorbed(plan));
  }

  /** Compiles side by side what {@link #of} would compile in turn. */
  void prepare(List<Part> parts, ProgramPlan plan) {
    Set<String> jobs = new TreeSet<>();
    for (Part part : parts) {
      if (memos.find(name(part, plan), Shape.class).isEmpty()) {
        jobs.addAll(part.functions().keySet());
      }
    }
    workshop.forEach(jobs, (name, job) -> job.compile(plan.of(name)));
  }

  Shape of(Part part, ProgramPlan plan) throws IOException {
    return memos.of(name(part, plan), Shape.class, () -> compile(part, plan));
  }

  private static String name(Part part, ProgramPlan plan) {
    List<Plan> plans = part.functions().keySet().stream().map(plan::of).toList();
    return "shape " + Digest.of(part.functions() + " " + part.isWhole() + " " + plans);
  }

  private Shape compile(Part part, ProgramPlan plan) {
    StringBuilder code = new StringBuilder();
    Set<String> calls = new TreeSet<>();
    part.functions()
        .forEach(
            (job, names) -> {
              Compiled compiled = workshop.job(job).compile(plan.of(job));
              if (part.isWhole()) {
                code.append(compiled.digest());
                return;
              }
              for (FunctionMeasurement function : compiled.measurement().functions().values()) {
                boolean isOurs = names.contains(function.name());
                if (isOurs) {
                  code.append(
                      List.of(
                          function.codeBytes(),
                          function.instructions(),
                          function.blocks(),
                          function.frameBytes()));
                }
                function.calls().stream()
                    .filter(call -> isOurs || names.contains(call.callee()))
                    .forEach(call -> calls.add(function.name() + ">" + call.callee()));
              }
            });
    return new Shape(Digest.of(code.toString()), Digest.of(calls.toString()));
  }
}
