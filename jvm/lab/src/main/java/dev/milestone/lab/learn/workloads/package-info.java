/** The programs that get labels: generated ones, the corpus's, and a user's own. */
package dev.milestone.lab.learn.workloads;
