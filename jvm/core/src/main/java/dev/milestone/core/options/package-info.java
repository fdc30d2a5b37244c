/** The user's options, wherever they come from. */
package dev.milestone.core.options;
