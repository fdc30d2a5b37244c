package dev.milestone.training;

/** A dense layer: a matrix of outputs by inputs, and a bias. */
record Layer(String name, int inputs, int outputs) {
  String matrix() {
    return name + "_matrix";
  }

  String bias() {
    return name + "_bias";
  }
}
