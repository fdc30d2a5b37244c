package dev.milestone.lab.rewrite;

import java.nio.file.Path;
import java.time.Duration;

/**
 * What the user asked of {@code milestone tune --rewriter}.
 *
 * @param attempts at each file
 * @param files the most to offer
 * @param timeout of one call of the command
 */
public record RewriteSettings(
    String command, int attempts, int files, Duration timeout, Path patch) {}
