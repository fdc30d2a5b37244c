/** Finds Protean's subsequences by clustering the passes of a stock pipeline. */
package dev.milestone.lab.subsequences;
