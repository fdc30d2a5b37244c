/** Compares Milestone with its peers on the corpus. Every figure here is measured. */
package dev.milestone.lab.bench;
