/** The speed benchmark: runnable workloads, tuned as a user would and timed beside the peers. */
package dev.milestone.lab.speed;
