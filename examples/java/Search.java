import dev.milestone.api.Candidate;
import dev.milestone.api.Program;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.Plan;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;

/**
 * Sets a hill climber of our own on what the built-in search found, and writes the winner to best.o
 * and plan.json.
 *
 * <p>{@code java -cp milestone-api.jar Search.java FILE [clang's flags]}
 */
public class Search {
  private static final int EVALUATIONS = 30;

  public static void main(String[] args) {
    if (args.length == 0) {
      System.err.println("give a .ll, .bc, C or C++ file, and then any flags for clang");
      System.exit(2);
    }
    String[] flags = Arrays.copyOfRange(args, 1, args.length);
    try (Program program = Program.open(Path.of(args[0]), flags)) {
      System.out.println("stock: " + program.stock().bytes() + " bytes");
      Candidate builtIn = program.search("objective=size");
      System.out.println("built-in search: " + builtIn.bytes() + " bytes");

      Random random = new Random(1);
      Candidate climbed =
          program.search(
              (last, best) -> {
                Plan from = smaller(builtIn, best).plan();
                String action = program.actions().get(random.nextInt(program.actions().size()));
                return Optional.of(program.plus(from, action));
              },
              EVALUATIONS);
      Candidate winner = smaller(builtIn, climbed);
      System.out.println("after climbing: " + winner.bytes() + " bytes");
      winner.writeObject(Path.of("best.o"));
      winner.writePlan(Path.of("plan.json"));
    } catch (MilestoneException failure) {
      System.err.println(failure.getMessage());
      System.exit(1);
    }
  }

  private static Candidate smaller(Candidate one, Candidate other) {
    return other.bytes() < one.bytes() ? other : one;
  }
}
