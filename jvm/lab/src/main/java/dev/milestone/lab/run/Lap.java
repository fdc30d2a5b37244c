package dev.milestone.lab.run;

import java.util.Optional;

/** One measured run of a build. Its joules are NaN if no meter was read. */
record Lap(double seconds, double joules, Optional<Heat> heat) {}
