package dev.milestone.lab.trials;

/** The time spent in one function during one run, and the number of samples behind it. */
public record FunctionTime(String job, String symbol, double seconds, long samples) {}
