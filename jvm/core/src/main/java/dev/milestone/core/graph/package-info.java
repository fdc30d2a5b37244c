/** The control and data flow graph (CDFG) of a module as plain data, and its file formats. */
package dev.milestone.core.graph;
