/** The bytes that pass between Java and the C++ side of the plugin. */
package dev.milestone.core.wire;
