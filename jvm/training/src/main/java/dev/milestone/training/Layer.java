package dev.milestone.training;

/** A dense layer: a matrix of outputs by inputs, and a bias. */
public record Layer(String name, int inputs, int outputs) {
  public String matrix() {
    return name + "_matrix";
  }

  public String bias() {
    return name + "_bias";
  }
}
