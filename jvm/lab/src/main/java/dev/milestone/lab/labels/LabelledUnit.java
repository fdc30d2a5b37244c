package dev.milestone.lab.labels;

import dev.milestone.core.graph.Cdfg;

/**
 * One translation unit for one target, with what every recipe of a book measured on it. The first
 * index of facts, stockBytes and bytes follows the graph's functions.
 *
 * @param validation whether the project is held out from training
 * @param graph the graph of the module as stock optimised it
 * @param facts what stock's measurement says of each function
 * @param stockBytes each function's bytes under stock; 0 for one that cannot be tuned
 * @param bytes each function's bytes under each function recipe; Scoreboard.REJECTED if refused
 * @param stockTotal the object's bytes under stock
 * @param moduleTotals the object's bytes under each module recipe
 */
@SuppressWarnings("ArrayRecordComponent") // Tables this large are shared, and never compared.
public record LabelledUnit(
    String project,
    boolean validation,
    String target,
    String name,
    Cdfg graph,
    float[][] facts,
    int[] stockBytes,
    int[][] bytes,
    long stockTotal,
    long[] moduleTotals) {}
