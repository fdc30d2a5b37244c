package dev.milestone.lab.run;

/**
 * What a command wrote to one stream.
 *
 * @param text all of it, or its head and tail around a line that says how much is left out
 * @param digest of all of it
 */
public record Output(String text, long bytes, String digest) {}
