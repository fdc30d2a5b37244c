/**
 * Real C and C++ projects to train, choose and report on. A manifest describes them, and their
 * sources are fetched from packages when first needed.
 */
package dev.milestone.lab.corpus;
