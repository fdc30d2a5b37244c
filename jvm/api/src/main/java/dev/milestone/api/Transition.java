package dev.milestone.api;

import java.util.Optional;

/**
 * What came of one {@link Environment#step}.
 *
 * @param observation the state after the step, which never has an objection
 * @param reward the measured bytes that the step saved, as a share of stock's; negative for growth
 * @param done whether the episode has used all its steps
 * @param refusal why the step was not taken, if so; the state then stays, and the reward is 0
 */
public record Transition(
    Candidate observation, double reward, boolean done, Optional<String> refusal) {}
