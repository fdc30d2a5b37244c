package dev.milestone.core.measure;

/**
 * A call that the inliner was free to inline or leave.
 *
 * @param site counts, from 1, the calls of this callee that the inliner met in this caller
 * @param calleeInstructions the callee's size in IR, as the inliner first met it
 * @param features empty unless they were asked for, and a user's model may decide the call
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared or changed.
public record CallSite(
    String caller,
    String callee,
    int site,
    int calleeInstructions,
    boolean inlined,
    float[] features) {}
