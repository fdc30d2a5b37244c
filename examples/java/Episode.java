import dev.milestone.api.Environment;
import dev.milestone.api.Program;
import dev.milestone.api.Transition;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.plan.Plan;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Looks at a module, plays one episode on its largest function with an agent that acts at random
 * and takes back what does not pay, and times both a step and a score.
 *
 * <p>{@code java -cp milestone-api.jar Episode.java FILE [clang's flags]}
 */
public class Episode {
  private static final int TRIES = Integer.getInteger("tries", 20);

  public static void main(String[] args) {
    if (args.length == 0) {
      System.err.println("give a .ll, .bc, C or C++ file, and then any flags for clang");
      System.exit(2);
    }
    String[] flags = Arrays.copyOfRange(args, 1, args.length);
    double start = cpuSeconds();
    try (Program program = Program.open(Path.of(args[0]), flags)) {
      System.out.printf("opened in %.2f CPU s%n", cpuSeconds() - start);
      System.out.printf(
          "%d instructions in %d functions, and %d once optimised%n",
          program.graph().nodes(), program.features().size(), program.stock().graph().nodes());
      if (!program.functions().isEmpty()) {
        play(program);
      }
    } catch (MilestoneException failure) {
      System.err.println(failure.getMessage());
      System.exit(1);
    }
  }

  private static void play(Program program) {
    Map<String, Integer> bytes = program.stock().functionBytes();
    String function = Collections.max(program.functions(), Comparator.comparing(bytes::get));
    Environment environment = program.environment(function, TRIES);
    int blocks = FeatureSet.functionColumn("blocks");
    Random random = new Random(1);
    double start = cpuSeconds();
    for (int tries = 0; tries < TRIES; tries++) {
      String action = environment.actions().get(random.nextInt(environment.actions().size()));
      Transition step = environment.step(action);
      step.refusal().ifPresent(reason -> System.out.println(action + " was refused: " + reason));
      if (step.reward() <= 0) {
        environment.undo();
      } else if (step.observation().features().containsKey(function)) {
        System.out.printf(
            "%s: reward %.4f, and %s has %.0f blocks%n",
            action,
            step.reward(),
            function,
            step.observation().features().get(function).features()[blocks]);
      }
    }
    System.out.printf("%.2f steps a CPU second%n", TRIES / (cpuSeconds() - start));

    Plan plan = environment.state().plan();
    start = cpuSeconds();
    System.out.println("the episode's plan: " + program.score(plan));
    System.out.printf("scored in %.2f CPU s%n", cpuSeconds() - start);
  }

  /** Of this JVM and its waiting clang, so that other work on the machine does not count. */
  private static double cpuSeconds() {
    ProcessHandle self = ProcessHandle.current();
    return Stream.concat(Stream.of(self), self.descendants())
        .flatMap(process -> process.info().totalCpuDuration().stream())
        .mapToDouble(time -> time.toMillis() / 1e3)
        .sum();
  }
}
