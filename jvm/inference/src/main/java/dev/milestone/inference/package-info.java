/**
 * Runs the trained networks on ONNX Runtime: the graph network (GNNPP) that embeds each function,
 * and the policy (RLMOE) that picks its recipes. The trainer shares the input encodings here.
 *
 * <p>Every compile runs this code cold, so it avoids lambdas, streams and formatting.
 */
package dev.milestone.inference;
