/**
 * Trains the graph network (GNNPP) and the deep Q-network (RLMOE) on DJL, exports them to ONNX, and
 * scores the export on held-out projects. {@link dev.milestone.training.Training} is the way in.
 */
package dev.milestone.training;
