package dev.milestone.core.plan;

import dev.milestone.core.plan.Action.Reach;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The actions for one scope, by their names in the catalogue, in the order they run.
 *
 * <p>Equality is written out because a record's own is linked through invokedynamic, which would
 * cost every compile several milliseconds.
 */
public record Recipe(List<String> actions) implements Serializable {
  /** Changes nothing. */
  public static final Recipe STOCK = new Recipe(List.of());

  public Recipe {
    actions = List.copyOf(actions);
  }

  /** Reads what {@link #toString} writes: names between spaces, or "stock". */
  public static Recipe parse(String text) {
    String names = text.strip();
    return names.isEmpty() || names.equals("stock")
        ? STOCK
        : new Recipe(List.of(names.split(" ", -1)));
  }

  public boolean isStock() {
    return actions.isEmpty();
  }

  /** Whether its actions are GCC's switches, which alone begin with a dash. */
  public boolean isForGcc() {
    return !isStock() && actions.get(0).startsWith("-");
  }

  /** This recipe, followed by those actions of the other that it lacks, repeats included. */
  public Recipe plus(Recipe other) {
    List<String> joined = new ArrayList<>(actions);
    for (String action : other.actions) {
      if (!actions.contains(action)) {
        joined.add(action);
      }
    }
    return new Recipe(joined);
  }

  /** This recipe with only its actions that have one of these reaches. */
  public Recipe reaching(Reach... reaches) {
    List<Reach> wanted = List.of(reaches);
    List<String> kept = new ArrayList<>();
    for (String name : actions) {
      if (wanted.contains(Catalogue.action(name).reach())) {
        kept.add(name);
      }
    }
    return kept.size() == actions.size() ? this : new Recipe(kept);
  }

  /** This recipe with only its actions of the given kinds, and of those perhaps only the late. */
  public Recipe keeping(Set<Action.Kind> kinds, boolean onlyLate) {
    List<String> kept = new ArrayList<>();
    for (String name : actions) {
      Action action = Catalogue.action(name);
      if (kinds.contains(action.kind()) && (action.isLate() || !onlyLate)) {
        kept.add(name);
      }
    }
    return new Recipe(kept);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Recipe recipe && actions.equals(recipe.actions);
  }

  @Override
  public int hashCode() {
    return actions.hashCode();
  }

  @Override
  public String toString() {
    return isStock() ? "stock" : String.join(" ", actions);
  }
}
