package dev.milestone.plugin;

import dev.milestone.core.search.Score;
import dev.milestone.core.search.SizeScorer;

/** The plan that was settled on, and the scorer that measured it. */
record Outcome(SizeScorer scorer, Score score) {}
