package dev.milestone.lab.learn.workloads;

import java.nio.file.Path;
import java.util.List;

/**
 * One compile of a {@link Program}.
 *
 * @param name the same on every machine
 * @param command clang's, with {@code -c} and the level, and without {@code -o}
 * @param isHarness whether it only feeds the program, as a driver does
 */
public record Source(
    String name, Path file, Path folder, List<String> command, boolean isHarness) {}
