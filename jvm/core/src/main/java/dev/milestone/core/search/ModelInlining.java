package dev.milestone.core.search;

import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.Views;
import dev.milestone.core.measure.CallSite;
import dev.milestone.core.measure.Comparison;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.outside.Model;
import dev.milestone.core.outside.SiteRows;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Sites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Lets a user's model decide inlining per call site, as ACPO does beside Protean.
 *
 * <p>No Java may run inside a candidate, so the model is asked between candidates. Each round
 * describes the calls as the inliner met them under the last round's answers, and asks about them
 * all again. Once no answer changes, the plan is what a model inside the inliner would have made.
 */
public final class ModelInlining {
  private static final int ROUNDS = 5;

  /** The model may add as many IR instructions as the module has, and at least these. */
  private static final long LEAST_GROWTH = 2000;

  /**
   * A plan that kept the limits and the bound on growth.
   *
   * @param asked how many calls the model was asked about
   * @param decided those that it answered for, with what became of them
   * @param notes where it was fenced in, for remarks
   */
  public record Result(Plan plan, int asked, List<CallSite> decided, List<String> notes) {}

  private record Site(String caller, String callee, int number) {
    static Site of(CallSite call) {
      return new Site(call.caller(), call.callee(), call.site());
    }
  }

  private final Host host;
  private final Model model;
  private final UnaryOperator<Plan> fences;
  private final Function<Measurement, Comparison> limits;
  private final SiteRows rows;
  private final long growthLimit;
  private final Set<String> barred = new HashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();

  /** Under the fences and limits of a search for size. */
  public ModelInlining(Host host, Model model, SizeScorer scorer) {
    this(host, model, scorer::fenced, scorer::compare);
  }

  /** Under those of any other goal. */
  public ModelInlining(Host host, Model model, Limits limits) {
    this(host, model, limits::fenced, limits::compare);
  }

  private ModelInlining(
      Host host,
      Model model,
      UnaryOperator<Plan> fences,
      Function<Measurement, Comparison> limits) {
    this.host = host;
    this.model = model;
    this.fences = fences;
    this.limits = limits;
    rows = new SiteRows(host, model.columns());
    growthLimit = Math.max(LEAST_GROWTH, host.facts().instructions());
  }

  /** Adds the model's decisions to a plan that keeps the limits. Each round is one evaluation. */
  public Result addTo(Plan base) {
    Map<Site, Boolean> answers = Map.of();
    Map<Site, Boolean> sound = answers;
    List<CallSite> soundCalls = List.of();
    for (int round = 1; ; round++) {
      Attempt attempt =
          host.attempt(host.lowerDescribingCallSites(planOf(base, answers)), Views.NONE);
      if (attempt instanceof Attempt.Refused refused) {
        notes.add("round " + round + " gave no object (" + refused.reason() + ")");
        break;
      }
      Measurement object = ((Attempt.Measured) attempt).measurement();
      boolean isSound = keepsLimits(object) && growth(object, answers) <= growthLimit;
      List<CallSite> calls = openCalls(object);
      Map<Site, Boolean> next = ask(calls);
      boolean isSettled = changeNothing(next, answers, object);
      if (isSound) {
        sound = isSettled ? next : answers;
        soundCalls = calls;
      }
      if (isSettled) {
        break;
      }
      if (round == ROUNDS) {
        notes.add("its answers had not settled after " + ROUNDS + " rounds");
        break;
      }
      answers = next;
    }
    Set<Site> answered = sound.keySet();
    List<CallSite> decided =
        soundCalls.stream().filter(call -> answered.contains(Site.of(call))).toList();
    return new Result(planOf(base, sound), soundCalls.size(), decided, List.copyOf(notes));
  }

  /** The model loses its say in a function at fault, and in all that was inlined there. */
  private boolean keepsLimits(Measurement object) {
    Comparison comparison = limits.apply(object);
    Optional<String> objection = comparison.objection();
    if (objection.isEmpty()) {
      return true;
    }
    notes.add("some decisions were turned down, since " + objection.get());
    Set<String> faulty = new HashSet<>(comparison.culprits());
    // The inliner meets callees first, so going backwards reaches a caller before its callees.
    for (int index = object.callSites().size() - 1; index >= 0; index--) {
      CallSite call = object.callSites().get(index);
      if (call.inlined() && faulty.contains(call.caller())) {
        faulty.add(call.callee());
      }
    }
    barred.addAll(faulty);
    return false;
  }

  /** A decision changes every function that holds a copy of its caller, so each must allow it. */
  private List<CallSite> openCalls(Measurement object) {
    CallGraph graph = new CallGraph(object);
    Map<String, Boolean> open = new HashMap<>();
    List<CallSite> calls = new ArrayList<>();
    for (CallSite call : object.callSites()) {
      if (SiteRows.describes(call)
          && !barred.contains(call.caller())
          && open.computeIfAbsent(
              call.caller(), caller -> allow(graph.withInliners(List.of(caller)), call))) {
        calls.add(call);
      }
    }
    return calls;
  }

  private boolean allow(Set<String> functions, CallSite call) {
    String action = Sites.inlining(call.callee(), call.site(), true);
    Map<String, Recipe> recipes = new HashMap<>();
    functions.forEach(function -> recipes.put(function, new Recipe(List.of(action))));
    Plan fenced = fences.apply(new Plan(Recipe.STOCK, recipes));
    return functions.stream().allMatch(name -> fenced.recipeOf(name).actions().contains(action));
  }

  /** Whether to inline each call that the model has an opinion on, in the inliner's order. */
  private Map<Site, Boolean> ask(List<CallSite> calls) {
    float[] votes = model.answer(calls.stream().map(rows::of).toList());
    Map<Site, Boolean> answers = new LinkedHashMap<>();
    long growth = 0;
    for (int index = 0; index < votes.length; index++) {
      CallSite call = calls.get(index);
      long added = votes[index] > 0 ? added(call) : 0;
      growth += added;
      if (added > 0 && growth > growthLimit) {
        notes.add("it was stopped from adding more than " + growthLimit + " IR instructions");
      } else if (votes[index] != 0) {
        answers.put(Site.of(call), votes[index] > 0);
      }
    }
    return answers;
  }

  /** What inlining the call adds beyond what LLVM would. */
  private static long added(CallSite call) {
    return SiteRows.describes(call) && !SiteRows.llvmInlines(call)
        ? SiteRows.calleeInstructions(call)
        : 0;
  }

  private static long growth(Measurement object, Map<Site, Boolean> answers) {
    return object.callSites().stream()
        .filter(call -> call.inlined() && answers.containsKey(Site.of(call)))
        .mapToLong(ModelInlining::added)
        .sum();
  }

  /** Whether the next answers would give the object that the last ones gave. */
  private static boolean changeNothing(
      Map<Site, Boolean> next, Map<Site, Boolean> last, Measurement object) {
    for (CallSite call : object.callSites()) {
      Boolean now = next.get(Site.of(call));
      Boolean before = last.get(Site.of(call));
      boolean holds =
          now == null ? before == null : now.equals(before == null ? call.inlined() : before);
      if (!holds) {
        return false;
      }
    }
    return true;
  }

  private static Plan planOf(Plan base, Map<Site, Boolean> answers) {
    Map<String, List<String>> actions = new HashMap<>();
    answers.forEach(
        (site, inlines) ->
            actions
                .computeIfAbsent(site.caller(), caller -> new ArrayList<>())
                .add(Sites.inlining(site.callee(), site.number(), inlines)));
    Map<String, Recipe> recipes = new HashMap<>(base.functions());
    actions.forEach(
        (caller, added) -> recipes.put(caller, base.recipeOf(caller).plus(new Recipe(added))));
    return new Plan(base.module(), recipes, base.counts());
  }
}
