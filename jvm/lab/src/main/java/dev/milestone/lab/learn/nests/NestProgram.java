package dev.milestone.lab.learn.nests;

import java.util.List;

/**
 * One self-contained C file, to be linked with {@code -lm}. It takes no input, and prints a
 * checksum of each kernel's results.
 *
 * @param flags for the compiler, with the {@code -O} level
 */
public record NestProgram(String name, String source, List<String> flags) {}
