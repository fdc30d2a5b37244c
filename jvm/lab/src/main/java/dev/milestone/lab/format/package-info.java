/** Tables, plots and JSON files, with no knowledge of what they hold. */
package dev.milestone.lab.format;
