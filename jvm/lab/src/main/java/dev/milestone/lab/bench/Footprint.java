package dev.milestone.lab.bench;

import java.util.List;

/**
 * What a program takes when it runs.
 *
 * @param ram the bytes of data plus bss
 * @param stack the most bytes of stack that were in use from {@code main} down
 * @param times one for each round: nanoseconds of CPU on x86-64, instructions on thumbv7em
 * @param control for a stock row on x86-64, the times of a copy of it in the same rounds
 */
public record Footprint(long ram, long stack, List<Long> times, List<Long> control) {}
