/** Offers hot sources to the user's rewriter, and tunes the best that comes back. */
package dev.milestone.lab.rewrite;
