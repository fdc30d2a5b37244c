/** Plans as users commit them: the JSON format, its files, and how a compile finds its entry. */
package dev.milestone.core.recording;
