/**
 * {@code milestone explore} as an Apache Spark job. This jar only carries bytes: the options, the
 * campaign and the tasks are those of the installed Milestone, on the driver and on each executor.
 */
package dev.milestone.spark;
