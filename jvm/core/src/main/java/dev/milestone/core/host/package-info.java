/** The compile that Milestone runs in, as the searches see it. */
package dev.milestone.core.host;
