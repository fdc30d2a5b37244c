/** Times every way in to Milestone, beside what a user would run without it. */
package dev.milestone.lab.bench.interfaces;
