package dev.milestone.core.measure;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A measured object that candidates are held against, and the stack that they may add to it. */
public final class Reference {
  final Measurement object;
  final StackAllowance allowance;
  final StackDepths depths;

  /** Its functions' imports, by their names in the IR, which are not always the symbols'. */
  final Set<String> imports = new HashSet<>();

  /** Functions that a candidate may call although this object does not. */
  final Set<String> library;

  /** Functions that a candidate must leave as they are. */
  final Set<String> held;

  /** Where this object is not stock's, the limit that the chains must keep against stock too. */
  final @Nullable Reference ceiling;

  /** If there are any, only the frames of these functions may use the allowance. */
  final Set<String> growers;

  public Reference(Measurement object, StackAllowance allowance) {
    this(object, allowance, Set.of());
  }

  public Reference(Measurement object, StackAllowance allowance, Set<String> library) {
    this(object, allowance, library, Set.of(), null);
  }

  public Reference(
      Measurement object,
      StackAllowance allowance,
      Set<String> library,
      Set<String> held,
      @Nullable Reference ceiling) {
    this(object, new StackDepths(object), allowance, library, held, ceiling, Set.of());
  }

  /** For firmware: a chain may grow only by what the frames of these functions add to it. */
  public static Reference sparing(Measurement object, Set<String> growers) {
    return new Reference(
        object,
        new StackDepths(object),
        StackAllowance.BARE_METAL_ANNOTATED,
        Set.of(),
        Set.of(),
        null,
        growers);
  }

  private Reference(
      Measurement object,
      StackDepths depths,
      StackAllowance allowance,
      Set<String> library,
      Set<String> held,
      @Nullable Reference ceiling,
      Set<String> growers) {
    this.growers = growers;
    this.held = held;
    this.ceiling = ceiling;
    this.object = object;
    this.library = library;
    imports.addAll(library);
    this.allowance = allowance;
    this.depths = depths;
    for (FunctionMeasurement function : object.functions().values()) {
      imports.addAll(function.imports());
    }
  }

  /**
   * Whether a chain may leave by a call that stock's lacks. Such a call never runs, or is of a
   * library function that stock expanded in place.
   */
  boolean allowsNewCalls() {
    return !library.isEmpty();
  }

  /** The same, for candidates that may call these functions too. */
  public Reference allowing(Set<String> calls) {
    return new Reference(object, depths, allowance, calls, held, ceiling, growers);
  }

  /** Another object, held to the same allowance. */
  public Reference alike(Measurement other) {
    return new Reference(other, allowance);
  }

  /** False if its call graph is too large for any candidate's stack to be checked against it. */
  public boolean isComplete() {
    return depths.isComplete();
  }

  public Measurement object() {
    return object;
  }

  public Comparison compare(Measurement candidate) {
    return new Comparison(this, candidate);
  }
}
