package dev.milestone.core.measure;

import java.util.HashSet;
import java.util.Set;

/** A measured object that candidates are held against, and the stack that they may add to it. */
public final class Reference {
  final Measurement object;
  final StackAllowance allowance;
  final StackDepths depths;

  /** Its functions' imports, by their names in the IR, which are not always the symbols'. */
  final Set<String> imports = new HashSet<>();

  public Reference(Measurement object, StackAllowance allowance) {
    this.object = object;
    this.allowance = allowance;
    depths = new StackDepths(object);
    for (FunctionMeasurement function : object.functions().values()) {
      imports.addAll(function.imports());
    }
  }

  public Measurement object() {
    return object;
  }

  public Comparison compare(Measurement candidate) {
    return new Comparison(this, candidate);
  }
}
