/** What a generated object measured, and the limits that a candidate must keep. */
package dev.milestone.core.measure;
