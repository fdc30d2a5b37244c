package dev.milestone.training.forecast;

/**
 * The predictor's shape and regularisation.
 *
 * @param members of the ensemble; each leaves out its own part of the training functions
 * @param convolutions none makes the flat twin
 * @param bend where the loss of a logarithm turns from square to linear
 */
record Design(
    int members,
    int convolutions,
    int nodeWidth,
    int loopWidth,
    int hiddenWidth,
    float inputDropout,
    float hiddenDropout,
    float learningRate,
    float weightDecay,
    float bend) {
  static final Design CHOSEN = new Design(4, 2, 16, 32, 128, 0.4f, 0.3f, 0.01f, 1, 0.05f);

  Design flat() {
    return new Design(
        members,
        0,
        nodeWidth,
        loopWidth,
        hiddenWidth,
        inputDropout,
        hiddenDropout,
        learningRate,
        weightDecay,
        bend);
  }
}
