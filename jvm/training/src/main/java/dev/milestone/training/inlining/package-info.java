/** The worked example of a user's model: an inliner for size. */
package dev.milestone.training.inlining;
