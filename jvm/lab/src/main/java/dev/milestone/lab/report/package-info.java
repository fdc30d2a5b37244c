/** A tuning run as a few lines of text, as JSON, and as one self-contained HTML page. */
package dev.milestone.lab.report;
