package dev.milestone.core.measure;

/**
 * A call that the inliner was free to inline or leave.
 *
 * @param site counts, from 1, the calls of this callee that the inliner met in this caller
 * @param calleeInstructions the callee's size in IR, as the inliner first met it
 */
public record CallSite(
    String caller, String callee, int site, int calleeInstructions, boolean inlined) {}
